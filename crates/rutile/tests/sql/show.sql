CREATE TABLE parent (id BIGINT UNSIGNED AUTO_INCREMENT PRIMARY KEY, name VARCHAR(20) NOT NULL DEFAULT 'x' COMMENT 'shown', price DECIMAL(8,2) CHECK (price > 0), seen TIMESTAMP(3) DEFAULT NOW(3) ON UPDATE NOW(3), UNIQUE (name), KEY by_price (price DESC, name(3)));
CREATE TABLE child (n INT NOT NULL, parent BIGINT UNSIGNED, kind ENUM('a', 'bcd'), flags BIT(3) DEFAULT 5, body BLOB, ratio DOUBLE, twice INT AS (n * 2) STORED, UNIQUE (n), FOREIGN KEY (parent) REFERENCES parent (id) ON DELETE CASCADE);
CREATE VIEW names (number, label) AS SELECT id, name FROM parent;

SHOW TABLES;
SHOW FULL TABLES LIKE '%n%';
SHOW TABLES FROM nowhere;
SHOW DATABASES LIKE 'test';
SHOW CREATE DATABASE test;
DESCRIBE parent;
SHOW FULL COLUMNS FROM child;
SHOW COLUMNS FROM nothing;
SHOW INDEX FROM parent;
SHOW CREATE VIEW parent;
SHOW COLLATION LIKE 'utf8mb4\_bin';
SHOW CHARACTER SET LIKE 'utf8mb4';

-- information_schema.
SELECT * FROM information_schema.SCHEMATA WHERE schema_name = 'test';
SELECT table_name, table_type, engine, table_collation, table_comment FROM information_schema.tables WHERE table_schema = 'test' ORDER BY 1;
SELECT * FROM information_schema.COLUMNS WHERE table_schema = 'test' AND table_name <> 'names' ORDER BY table_name, ordinal_position;
SELECT table_name, index_name, seq_in_index, column_name, non_unique, sub_part FROM information_schema.STATISTICS WHERE table_schema = 'test' ORDER BY 1, 2, 3;
SELECT * FROM information_schema.KEY_COLUMN_USAGE WHERE table_schema = 'test' ORDER BY table_name, constraint_name;
SELECT * FROM information_schema.TABLE_CONSTRAINTS WHERE table_schema = 'test' ORDER BY table_name, constraint_name;
SELECT * FROM information_schema.REFERENTIAL_CONSTRAINTS WHERE constraint_schema = 'test';
SELECT * FROM information_schema.CHECK_CONSTRAINTS WHERE constraint_schema = 'test';
SELECT table_name, check_option, security_type FROM information_schema.VIEWS WHERE table_schema = 'test';
SELECT COUNT(*) FROM information_schema.ROUTINES WHERE routine_schema = 'test';

-- Views.
INSERT INTO parent (name) VALUES ('one');
SELECT * FROM names;
CREATE VIEW names AS SELECT 1;
CREATE OR REPLACE VIEW parent AS SELECT 1;
CREATE VIEW v (a, b) AS SELECT 1;
CREATE VIEW v AS SELECT 1 AS a, 2 AS a;
CREATE VIEW v AS SELECT * FROM nothing;
CREATE VIEW v AS SELECT @a;
ALTER VIEW v AS SELECT 1;
CREATE VIEW v AS SELECT label FROM names;
CREATE OR REPLACE VIEW names AS SELECT * FROM v;
CREATE TABLE plain (a INT);
INSERT INTO plain VALUES (1);
CREATE OR REPLACE VIEW v AS SELECT * FROM plain;
ALTER TABLE plain ADD b INT FIRST;
SELECT * FROM v;
ALTER TABLE v ADD c INT;
DROP TABLE v;
DROP VIEW plain;
DROP VIEW v, nothing;
DROP VIEW IF EXISTS v, nothing;

-- Databases.
CREATE DATABASE test;
CREATE DATABASE IF NOT EXISTS test;
CREATE DATABASE `a `;
DROP DATABASE nowhere;
DROP DATABASE IF EXISTS nowhere;
ALTER DATABASE nowhere CHARACTER SET latin1;
