CREATE TABLE parent (id BIGINT UNSIGNED AUTO_INCREMENT PRIMARY KEY, name VARCHAR(20) NOT NULL DEFAULT 'x' COMMENT 'shown', price DECIMAL(8,2) CHECK (price > 0), seen TIMESTAMP(3) DEFAULT NOW(3) ON UPDATE NOW(3), UNIQUE (name), KEY by_price (price DESC, name(3)));
CREATE TABLE child (n INT NOT NULL, parent BIGINT UNSIGNED, kind ENUM('a', 'bcd'), flags BIT(3) DEFAULT 5, body BLOB, ratio DOUBLE, twice INT AS (n * 2) STORED, UNIQUE (n), FOREIGN KEY (parent) REFERENCES parent (id) ON DELETE CASCADE);
CREATE VIEW names (number, label) AS SELECT id, name FROM parent;

SHOW TABLES;
#> Tables_in_test: varchar
#> | child |
#> | names |
#> | parent |
SHOW FULL TABLES LIKE '%n%';
#> Tables_in_test (%n%): varchar, Table_type: char
#> | names | VIEW |
#> | parent | BASE TABLE |
SHOW TABLES FROM nowhere;
#> error 1049
SHOW DATABASES LIKE 'test';
#> Database (test): varchar
#> | test |
SHOW CREATE DATABASE test;
#> Database: varchar, Create Database: varchar
#> | test | CREATE DATABASE `test` /*!40100 DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_ai_ci */ /*!80016 DEFAULT ENCRYPTION='N' */ |
DESCRIBE parent;
#> Field: varchar, Type: blob, Null: varchar, Key: char, Default: blob, Extra: varchar
#> | id | bigint unsigned | NO | PRI | NULL | auto_increment |
#> | name | varchar(20) | NO | UNI | x |  |
#> | price | decimal(8,2) | YES | MUL | NULL |  |
#> | seen | timestamp(3) | YES |  | CURRENT_TIMESTAMP(3) | DEFAULT_GENERATED on update CURRENT_TIMESTAMP(3) |
SHOW FULL COLUMNS FROM child;
#> Field: varchar, Type: blob, Collation: varchar, Null: varchar, Key: char, Default: blob, Extra: varchar, Privileges: varchar, Comment: blob
#> | n | int | NULL | NO | PRI | NULL |  | select,insert,update,references |  |
#> | parent | bigint unsigned | NULL | YES | MUL | NULL |  | select,insert,update,references |  |
#> | kind | enum('a','bcd') | utf8mb4_0900_ai_ci | YES |  | NULL |  | select,insert,update,references |  |
#> | flags | bit(3) | NULL | YES |  | b'101' |  | select,insert,update,references |  |
#> | body | blob | NULL | YES |  | NULL |  | select,insert,update,references |  |
#> | ratio | double | NULL | YES |  | NULL |  | select,insert,update,references |  |
#> | twice | int | NULL | YES |  | NULL | STORED GENERATED | select,insert,update,references |  |
SHOW COLUMNS FROM nothing;
#> error 1146
SHOW INDEX FROM parent;
#> Table: varchar, Non_unique: int, Key_name: varchar, Seq_in_index: int, Column_name: varchar, Collation: varchar, Cardinality: bigint, Sub_part: bigint, Packed: null, Null: varchar, Index_type: varchar, Comment: varchar, Index_comment: varchar, Visible: varchar, Expression: blob
#> | parent | 0 | PRIMARY | 1 | id | A | 0 | NULL | NULL |  | BTREE |  |  | YES | NULL |
#> | parent | 0 | name | 1 | name | A | 0 | NULL | NULL |  | BTREE |  |  | YES | NULL |
#> | parent | 1 | by_price | 1 | price | D | 0 | NULL | NULL | YES | BTREE |  |  | YES | NULL |
#> | parent | 1 | by_price | 2 | name | A | 0 | 3 | NULL |  | BTREE |  |  | YES | NULL |
SHOW CREATE VIEW parent;
#> error 1347
SHOW COLLATION LIKE 'utf8mb4\_bin';
#> Collation: varchar, Charset: varchar, Id: bigint, Default: varchar, Compiled: varchar, Sortlen: int, Pad_attribute: char
#> | utf8mb4_bin | utf8mb4 | 46 |  | Yes | 1 | PAD SPACE |
SHOW CHARACTER SET LIKE 'utf8mb4';
#> Charset: varchar, Description: varchar, Default collation: varchar, Maxlen: int
#> | utf8mb4 | UTF-8 Unicode | utf8mb4_0900_ai_ci | 4 |

-- information_schema.
SELECT * FROM information_schema.SCHEMATA WHERE schema_name = 'test';
#> CATALOG_NAME: varchar, SCHEMA_NAME: varchar, DEFAULT_CHARACTER_SET_NAME: varchar, DEFAULT_COLLATION_NAME: varchar, SQL_PATH: null, DEFAULT_ENCRYPTION: char
#> | def | test | utf8mb4 | utf8mb4_0900_ai_ci | NULL | NO |
SELECT table_name, table_type, engine, table_collation, table_comment FROM information_schema.tables WHERE table_schema = 'test' ORDER BY 1;
#> TABLE_NAME: varchar, TABLE_TYPE: char, ENGINE: varchar, TABLE_COLLATION: varchar, TABLE_COMMENT: blob
#> | child | BASE TABLE | InnoDB | utf8mb4_0900_ai_ci |  |
#> | names | VIEW | NULL | NULL | VIEW |
#> | parent | BASE TABLE | InnoDB | utf8mb4_0900_ai_ci |  |
SELECT * FROM information_schema.COLUMNS WHERE table_schema = 'test' AND table_name <> 'names' ORDER BY table_name, ordinal_position;
#> TABLE_CATALOG: varchar, TABLE_SCHEMA: varchar, TABLE_NAME: varchar, COLUMN_NAME: varchar, ORDINAL_POSITION: int, COLUMN_DEFAULT: blob, IS_NULLABLE: varchar, DATA_TYPE: blob, CHARACTER_MAXIMUM_LENGTH: bigint, CHARACTER_OCTET_LENGTH: bigint, NUMERIC_PRECISION: bigint, NUMERIC_SCALE: bigint, DATETIME_PRECISION: int, CHARACTER_SET_NAME: varchar, COLLATION_NAME: varchar, COLUMN_TYPE: blob, COLUMN_KEY: char, EXTRA: varchar, PRIVILEGES: varchar, COLUMN_COMMENT: blob, GENERATION_EXPRESSION: blob, SRS_ID: int
#> | def | test | child | n | 1 | NULL | NO | int | NULL | NULL | 10 | 0 | NULL | NULL | NULL | int | PRI |  | select,insert,update,references |  |  | NULL |
#> | def | test | child | parent | 2 | NULL | YES | bigint | NULL | NULL | 20 | 0 | NULL | NULL | NULL | bigint unsigned | MUL |  | select,insert,update,references |  |  | NULL |
#> | def | test | child | kind | 3 | NULL | YES | enum | 3 | 12 | NULL | NULL | NULL | utf8mb4 | utf8mb4_0900_ai_ci | enum('a','bcd') |  |  | select,insert,update,references |  |  | NULL |
#> | def | test | child | flags | 4 | b'101' | YES | bit | NULL | NULL | 3 | NULL | NULL | NULL | NULL | bit(3) |  |  | select,insert,update,references |  |  | NULL |
#> | def | test | child | body | 5 | NULL | YES | blob | 65535 | 65535 | NULL | NULL | NULL | NULL | NULL | blob |  |  | select,insert,update,references |  |  | NULL |
#> | def | test | child | ratio | 6 | NULL | YES | double | NULL | NULL | 22 | NULL | NULL | NULL | NULL | double |  |  | select,insert,update,references |  |  | NULL |
#> | def | test | child | twice | 7 | NULL | YES | int | NULL | NULL | 10 | 0 | NULL | NULL | NULL | int |  | STORED GENERATED | select,insert,update,references |  | (`n` * 2) | NULL |
#> | def | test | parent | id | 1 | NULL | NO | bigint | NULL | NULL | 20 | 0 | NULL | NULL | NULL | bigint unsigned | PRI | auto_increment | select,insert,update,references |  |  | NULL |
#> | def | test | parent | name | 2 | x | NO | varchar | 20 | 80 | NULL | NULL | NULL | utf8mb4 | utf8mb4_0900_ai_ci | varchar(20) | UNI |  | select,insert,update,references | shown |  | NULL |
#> | def | test | parent | price | 3 | NULL | YES | decimal | NULL | NULL | 8 | 2 | NULL | NULL | NULL | decimal(8,2) | MUL |  | select,insert,update,references |  |  | NULL |
#> | def | test | parent | seen | 4 | CURRENT_TIMESTAMP(3) | YES | timestamp | NULL | NULL | NULL | NULL | 3 | NULL | NULL | timestamp(3) |  | DEFAULT_GENERATED on update CURRENT_TIMESTAMP(3) | select,insert,update,references |  |  | NULL |
SELECT table_name, index_name, seq_in_index, column_name, non_unique, sub_part FROM information_schema.STATISTICS WHERE table_schema = 'test' ORDER BY 1, 2, 3;
#> TABLE_NAME: varchar, INDEX_NAME: varchar, SEQ_IN_INDEX: int, COLUMN_NAME: varchar, NON_UNIQUE: int, SUB_PART: bigint
#> | child | n | 1 | n | 0 | NULL |
#> | child | parent | 1 | parent | 1 | NULL |
#> | parent | by_price | 1 | price | 1 | NULL |
#> | parent | by_price | 2 | name | 1 | 3 |
#> | parent | name | 1 | name | 0 | NULL |
#> | parent | PRIMARY | 1 | id | 0 | NULL |
SELECT * FROM information_schema.KEY_COLUMN_USAGE WHERE table_schema = 'test' ORDER BY table_name, constraint_name;
#> CONSTRAINT_CATALOG: varchar, CONSTRAINT_SCHEMA: varchar, CONSTRAINT_NAME: varchar, TABLE_CATALOG: varchar, TABLE_SCHEMA: varchar, TABLE_NAME: varchar, COLUMN_NAME: varchar, ORDINAL_POSITION: int, POSITION_IN_UNIQUE_CONSTRAINT: int, REFERENCED_TABLE_SCHEMA: varchar, REFERENCED_TABLE_NAME: varchar, REFERENCED_COLUMN_NAME: varchar
#> | def | test | child_ibfk_1 | def | test | child | parent | 1 | 1 | test | parent | id |
#> | def | test | n | def | test | child | n | 1 | NULL | NULL | NULL | NULL |
#> | def | test | name | def | test | parent | name | 1 | NULL | NULL | NULL | NULL |
#> | def | test | PRIMARY | def | test | parent | id | 1 | NULL | NULL | NULL | NULL |
SELECT * FROM information_schema.TABLE_CONSTRAINTS WHERE table_schema = 'test' ORDER BY table_name, constraint_name;
#> CONSTRAINT_CATALOG: varchar, CONSTRAINT_SCHEMA: varchar, CONSTRAINT_NAME: varchar, TABLE_SCHEMA: varchar, TABLE_NAME: varchar, CONSTRAINT_TYPE: varchar, ENFORCED: varchar
#> | def | test | child_ibfk_1 | test | child | FOREIGN KEY | YES |
#> | def | test | n | test | child | UNIQUE | YES |
#> | def | test | name | test | parent | UNIQUE | YES |
#> | def | test | parent_chk_1 | test | parent | CHECK | YES |
#> | def | test | PRIMARY | test | parent | PRIMARY KEY | YES |
SELECT * FROM information_schema.REFERENTIAL_CONSTRAINTS WHERE constraint_schema = 'test';
#> CONSTRAINT_CATALOG: varchar, CONSTRAINT_SCHEMA: varchar, CONSTRAINT_NAME: varchar, UNIQUE_CONSTRAINT_CATALOG: varchar, UNIQUE_CONSTRAINT_SCHEMA: varchar, UNIQUE_CONSTRAINT_NAME: varchar, MATCH_OPTION: char, UPDATE_RULE: char, DELETE_RULE: char, TABLE_NAME: varchar, REFERENCED_TABLE_NAME: varchar
#> | def | test | child_ibfk_1 | def | test | PRIMARY | NONE | NO ACTION | CASCADE | child | parent |
SELECT * FROM information_schema.CHECK_CONSTRAINTS WHERE constraint_schema = 'test';
#> CONSTRAINT_CATALOG: varchar, CONSTRAINT_SCHEMA: varchar, CONSTRAINT_NAME: varchar, CHECK_CLAUSE: blob
#> | def | test | parent_chk_1 | (`price` > 0) |
SELECT table_name, check_option, security_type FROM information_schema.VIEWS WHERE table_schema = 'test';
#> TABLE_NAME: varchar, CHECK_OPTION: char, SECURITY_TYPE: varchar
#> | names | NONE | DEFINER |
SELECT COUNT(*) FROM information_schema.ROUTINES WHERE routine_schema = 'test';
#> COUNT(*): bigint
#> | 0 |

-- Views.
INSERT INTO parent (name) VALUES ('one');
#> affected 1, insert id 1
SELECT * FROM names;
#> number: bigint, label: varchar
#> | 1 | one |
CREATE VIEW names AS SELECT 1;
#> error 1050
CREATE OR REPLACE VIEW parent AS SELECT 1;
#> error 1347
CREATE VIEW v (a, b) AS SELECT 1;
#> error 1353
CREATE VIEW v AS SELECT 1 AS a, 2 AS a;
#> error 1060
CREATE VIEW v AS SELECT * FROM nothing;
#> error 1146
CREATE VIEW v AS SELECT @a;
#> error 1351
ALTER VIEW v AS SELECT 1;
#> error 1146
CREATE VIEW v AS SELECT label FROM names;
CREATE OR REPLACE VIEW names AS SELECT * FROM v;
#> error 1146
CREATE TABLE plain (a INT);
INSERT INTO plain VALUES (1);
#> affected 1
CREATE OR REPLACE VIEW v AS SELECT * FROM plain;
ALTER TABLE plain ADD b INT FIRST;
SELECT * FROM v;
#> a: int
#> | 1 |
ALTER TABLE v ADD c INT;
#> error 1347
DROP TABLE v;
#> error 1051
DROP VIEW plain;
#> error 1347
DROP VIEW v, nothing;
#> error 1051
DROP VIEW IF EXISTS v, nothing;

-- Databases.
CREATE DATABASE test;
#> error 1007
CREATE DATABASE IF NOT EXISTS test;
#> affected 1
CREATE DATABASE `a `;
#> error 1102
DROP DATABASE nowhere;
#> error 1008
DROP DATABASE IF EXISTS nowhere;
ALTER DATABASE nowhere CHARACTER SET latin1;
#> error 3503
