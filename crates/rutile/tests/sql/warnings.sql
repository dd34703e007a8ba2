-- What a statement leaves for the next one to ask about.

CREATE TABLE t (id INT PRIMARY KEY, s VARCHAR(5));
INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, '3');
#> affected 3
SELECT ROW_COUNT();
#> ROW_COUNT(): bigint
#> | 3 |
SELECT ROW_COUNT();
#> ROW_COUNT(): bigint
#> | -1 |
SELECT s + 0, 1 / (id - 3) FROM t WHERE id > 2;
#> s + 0: double, 1 / (id - 3): decimal
#> | 3 | NULL |
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Warning | 1365 | Division by 0 |
SELECT s + 0 FROM t;
#> s + 0: double
#> | 0 |
#> | 0 |
#> | 3 |
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Warning | 1292 | Truncated incorrect DOUBLE value: 'a' |
#> | Warning | 1292 | Truncated incorrect DOUBLE value: 'b' |
SHOW WARNINGS LIMIT 1, 1;
#> Level: varchar, Code: int, Message: varchar
#> | Warning | 1292 | Truncated incorrect DOUBLE value: 'b' |
SHOW COUNT(*) WARNINGS;
#> @@session.warning_count: bigint
#> | 2 |
SHOW ERRORS;
#> Level: varchar, Code: int, Message: varchar
SELECT @@warning_count, @@error_count;
#> @@warning_count: bigint, @@error_count: bigint
#> | 2 | 0 |
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
INSERT INTO t VALUES (1, '');
#> error 1062
SHOW ERRORS;
#> Level: varchar, Code: int, Message: varchar
#> | Error | 1062 | Duplicate entry '1' for key 't.PRIMARY' |
SHOW COUNT(*) ERRORS;
#> @@session.error_count: bigint
#> | 1 |
SELECT ROW_COUNT();
#> ROW_COUNT(): bigint
#> | -1 |
DO 1;
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
SELECT ROW_COUNT();
#> ROW_COUNT(): bigint
#> | -1 |
DROP TABLE IF EXISTS missing;
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Note | 1051 | Unknown table 'test.missing' |
SET sql_notes = 0;
DROP TABLE IF EXISTS missing;
SHOW COUNT(*) WARNINGS;
#> @@session.warning_count: bigint
#> | 0 |
SET sql_notes = 1;

-- Each run of a cached plan warns again.
SELECT CAST('1x' AS SIGNED);
#> CAST('1x' AS SIGNED): bigint
#> | 1 |
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Warning | 1292 | Truncated incorrect INTEGER value: '1x' |
SELECT CAST('1x' AS SIGNED);
#> CAST('1x' AS SIGNED): bigint
#> | 1 |
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Warning | 1292 | Truncated incorrect INTEGER value: '1x' |
SELECT id FROM t WHERE id = '2y';
#> id: int
#> | 2 |
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Warning | 1292 | Truncated incorrect DOUBLE value: '2y' |
