-- What mysqldump asks of a server.
SET SESSION information_schema_stats_expiry = 0, terminology_use_previous = NONE;
SET time_zone = '+05:30';
CREATE TABLE t (at TIMESTAMP(3) NOT NULL DEFAULT '2020-01-01 05:30:00.250');
SHOW CREATE TABLE t;
#> Table: varchar, Create Table: varchar
#> | t | CREATE TABLE `t` (\n  `at` timestamp(3) NOT NULL DEFAULT '2020-01-01 05:30:00.250'\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
SET time_zone = '-01:00';
SHOW CREATE TABLE t;
#> Table: varchar, Create Table: varchar
#> | t | CREATE TABLE `t` (\n  `at` timestamp(3) NOT NULL DEFAULT '2019-12-31 23:00:00.250'\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
-- Here MySQL keeps the zone in which the table was created.
-- @rutile
SHOW COLUMNS FROM t;
#> Field: varchar, Type: blob, Null: varchar, Key: char, Default: blob, Extra: varchar
#> | at | timestamp(3) | NO |  | 2019-12-31 23:00:00.250 |  |
SHOW TRIGGERS LIKE 't';
#> Trigger: varchar, Event: char, Table: varchar, Statement: blob, Timing: char, Created: timestamp, sql_mode: char, Definer: varchar, character_set_client: varchar, collation_connection: varchar, Database Collation: varchar
SHOW TRIGGERS FROM missing;
#> error 1049
SHOW EVENTS;
#> Db: varchar, Name: varchar, Definer: varchar, Time zone: varchar, Type: varchar, Execute at: datetime, Interval value: varchar, Interval field: char, Starts: datetime, Ends: datetime, Status: varchar, Originator: int, character_set_client: varchar, collation_connection: varchar, Database Collation: varchar
SHOW PROCEDURE STATUS WHERE Db = 'test';
#> Db: varchar, Name: varchar, Type: char, Language: varchar, Definer: varchar, Modified: timestamp, Created: timestamp, Security_type: char, Comment: blob, character_set_client: varchar, collation_connection: varchar, Database Collation: varchar
SHOW FUNCTION STATUS WHERE Db = 'test';
#> Db: varchar, Name: varchar, Type: char, Language: varchar, Definer: varchar, Modified: timestamp, Created: timestamp, Security_type: char, Comment: blob, character_set_client: varchar, collation_connection: varchar, Database Collation: varchar
SELECT COUNT(*), COUNT(PARTITION_NAME) FROM information_schema.PARTITIONS WHERE TABLE_SCHEMA = 'test';
#> COUNT(*): bigint, COUNT(PARTITION_NAME): bigint
#> | 1 | 0 |
SELECT COUNT(*) FROM information_schema.COLUMN_STATISTICS WHERE SCHEMA_NAME = 'test';
#> COUNT(*): bigint
#> | 0 |
SELECT COUNT(*) FROM information_schema.FILES WHERE ENGINE = 'ndbcluster';
#> COUNT(*): bigint
#> | 0 |
