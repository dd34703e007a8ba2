-- Statements of one shape share a plan, but never an answer.

CREATE TABLE t (id INT PRIMARY KEY, a INT, s VARCHAR(9), d DATE, KEY (a), KEY (s));
INSERT INTO t VALUES (1, 30, 'ab', '2020-01-01');
#> affected 1
INSERT INTO t VALUES (2, 20, 'b%', '2020-01-02');
#> affected 1
INSERT INTO t VALUES (3, 10, '3', '2020-01-03');
#> affected 1
INSERT INTO t VALUES (4, 10, 'far too long', '2020-01-04');
#> error 1406
INSERT INTO t VALUES (4, 10, 'x', '2020-01-32');
#> error 1292
SELECT s FROM t WHERE id = 1;
#> s: varchar
#> | ab |
SELECT s FROM t WHERE id = 2;
#> s: varchar
#> | b% |
SELECT s FROM t WHERE id = 2.0;
#> s: varchar
#> | b% |
SELECT s FROM t WHERE id = 2.5;
#> s: varchar
SELECT s FROM t WHERE id = '3';
#> s: varchar
#> | 3 |
SELECT s FROM t WHERE id = 4294967297;
#> s: varchar
SELECT s FROM t WHERE id < 18446744073709551615;
#> s: varchar
#> | 3 |
#> | ab |
#> | b% |
SELECT s FROM t WHERE id < 18446744073709551616;
#> s: varchar
#> | 3 |
#> | ab |
#> | b% |
SELECT id FROM t WHERE id BETWEEN 3 AND 1;
#> id: int
SELECT id FROM t WHERE id BETWEEN 1 AND 2;
#> id: int
#> | 1 |
#> | 2 |
SELECT id FROM t WHERE id IN (1, 1);
#> id: int
#> | 1 |
SELECT id FROM t WHERE id IN (3, 1);
#> id: int
#> | 1 |
#> | 3 |
SELECT id FROM t WHERE a = 10 AND a = 20;
#> id: int
SELECT id FROM t WHERE a = 10 AND a = 10;
#> id: int
#> | 3 |
SELECT id FROM t WHERE 1 = 0;
#> id: int
SELECT id FROM t WHERE 1 = 1;
#> id: int
#> | 1 |
#> | 2 |
#> | 3 |
SELECT id FROM t WHERE s LIKE 'a%';
#> id: int
#> | 1 |
SELECT id FROM t WHERE s LIKE '%b';
#> id: int
#> | 1 |
SELECT id FROM t WHERE s LIKE 'b\%';
#> id: int
#> | 2 |
SELECT id FROM t WHERE d = '2020-01-01';
#> id: int
#> | 1 |
SELECT id FROM t WHERE d = '2020-1-2 0:0:0';
#> id: int
#> | 2 |
SELECT id FROM t WHERE d = 'nonsense';
#> error 1525

-- These literals decide names, types or the plan itself.
SELECT 1, 'a', 1.5;
#> 1: bigint, a: varchar, 1.5: decimal
#> | 1 | a | 1.5 |
SELECT 22, 'bc', 2.25;
#> 22: bigint, bc: varchar, 2.25: decimal
#> | 22 | bc | 2.25 |
SELECT  1+1;
#> 1+1: bigint
#> | 2 |
SELECT  1 + 1;
#> 1 + 1: bigint
#> | 2 |
SELECT a + 0.5 AS x FROM t WHERE id = 1;
#> x: decimal
#> | 30.5 |
SELECT a + 0.125 AS x FROM t WHERE id = 1;
#> x: decimal
#> | 30.125 |
SELECT ROUND(a / 7, 1) AS x FROM t WHERE id = 1;
#> x: decimal
#> | 4.3 |
SELECT ROUND(a / 7, 3) AS x FROM t WHERE id = 1;
#> x: decimal
#> | 4.286 |
SELECT id, a FROM t ORDER BY 1 LIMIT 1;
#> id: int, a: int
#> | 1 | 30 |
SELECT id, a FROM t ORDER BY 2 LIMIT 2;
#> id: int, a: int
#> | 3 | 10 |
#> | 2 | 20 |
SELECT id, a FROM t ORDER BY 3 LIMIT 2;
#> error 1054
SELECT a DIV 20 AS x, COUNT(*) FROM t GROUP BY a DIV 20;
#> x: bigint, COUNT(*): bigint
#> | 0 | 1 |
#> | 1 | 2 |
SELECT a DIV 20 AS x, COUNT(*) FROM t GROUP BY a DIV 30;
#> error 1055
SELECT id FROM t WHERE CAST(s AS CHAR(1)) = 'a';
#> id: int
#> | 1 |
SELECT id FROM t WHERE CAST(s AS CHAR(2)) = 'a';
#> id: int
SELECT id FROM t WHERE a / 3.0 > 6.666666;
#> id: int
#> | 1 |
#> | 2 |
SELECT id FROM t WHERE a / 3.000 > 6.666666;
#> id: int
#> | 1 |
#> | 2 |
UPDATE t SET s = 1.50 WHERE id = 3;
#> affected 1
SELECT s FROM t WHERE id = 3;
#> s: varchar
#> | 1.50 |
UPDATE t SET s = 1.5 WHERE id = 3;
#> affected 1
SELECT s FROM t WHERE id = 3;
#> s: varchar
#> | 1.5 |
SELECT id /*!80000 + 1 */ AS x FROM t WHERE id = 1;
#> x: bigint
#> | 2 |
SELECT id /*!99999 + 1 */ AS x FROM t WHERE id = 1;
#> x: int
#> | 1 |

-- So do settings and variables.
SET @v = 1;
SELECT @v, id FROM t WHERE id = @v;
#> @v: bigint, id: int
#> | 1 | 1 |
SET @v = '2';
SELECT @v, id FROM t WHERE id = @v;
#> @v: longblob, id: int
#> | 2 | 2 |
SELECT "s" AS x, @@sql_notes FROM t WHERE id = 1;
#> x: varchar, @@sql_notes: bigint
#> | s | 1 |
SET sql_notes = 0;
SELECT "s" AS x, @@sql_notes FROM t WHERE id = 1;
#> x: varchar, @@sql_notes: bigint
#> | s | 0 |
SELECT "s" AS x FROM t WHERE id = 1;
#> x: varchar
#> | s |
SET sql_mode = 'ANSI_QUOTES';
SELECT "s" AS x FROM t WHERE id = 1;
#> x: varchar
#> | ab |
SET sql_mode = DEFAULT;
SELECT id FROM t WHERE 'a' = 'A';
#> id: int
#> | 1 |
#> | 2 |
#> | 3 |
SET collation_connection = utf8mb4_bin;
SELECT id FROM t WHERE 'a' = 'A';
#> id: int
SET NAMES utf8mb4;

-- And the database and the schema.
CREATE DATABASE test_other;
#> affected 1
CREATE TABLE test_other.t (id INT, s INT);
INSERT INTO test_other.t VALUES (1, 99);
#> affected 1
SELECT s, DATABASE() FROM t WHERE id = 1;
#> s: varchar, DATABASE(): varchar
#> | ab | test |
USE test_other;
SELECT s, DATABASE() FROM t WHERE id = 1;
#> s: int, DATABASE(): varchar
#> | 99 | test_other |
DROP DATABASE test_other;
#> affected 1
SELECT s, DATABASE() FROM t WHERE id = 1;
#> error 1046
USE test;
SELECT * FROM t WHERE a = 20;
#> id: int, a: int, s: varchar, d: date
#> | 2 | 20 | b% | 2020-01-02 |
ALTER TABLE t DROP KEY a, DROP d;
SELECT * FROM t WHERE a = 20;
#> id: int, a: int, s: varchar
#> | 2 | 20 | b% |
INSERT INTO t (id, a) VALUES (5, 50);
#> affected 1
CREATE UNIQUE INDEX a ON t (a);
INSERT INTO t (id, a) VALUES (6, 50);
#> error 1062
TRUNCATE t;
SELECT * FROM t WHERE a = 20;
#> id: int, a: int, s: varchar
DROP TABLE t;
SELECT * FROM t WHERE a = 20;
#> error 1146
CREATE VIEW t AS SELECT 20.5 - 0.5 AS a;
SELECT * FROM t WHERE a = 20;
#> a: decimal
#> | 20.0 |
