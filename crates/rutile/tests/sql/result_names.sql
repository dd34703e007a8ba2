-- The names and types that results get.

CREATE TABLE t (n INT, s VARCHAR(5));
INSERT INTO t VALUES (10, 'b'), (9, 'C'), (10, 'a'), (100, 'b');
#> affected 4

-- A view renames columns that are named after their text, if those names clash.
CREATE VIEW v AS SELECT n + 1, n + 1, 's', t.*, n + 1 FROM t;
SELECT * FROM v WHERE n = 9;
#> n + 1: bigint, Name_exp_n + 1: bigint, Name_exp_s: varchar, n: int, s: varchar, Name_exp_1_n + 1: bigint
#> | 10 | 10 | s | 9 | C | 10 |
CREATE VIEW twice AS SELECT n, n FROM t;
#> error 1060
CREATE VIEW twice AS SELECT 1 AS a, 2 AS a;
#> error 1060

-- Distinct values are concatenated in order, and the limit on the length decides the type.
SELECT GROUP_CONCAT(DISTINCT n) AS a, GROUP_CONCAT(DISTINCT s) AS b FROM t;
#> a: longblob, b: longblob
#> | 9,10,100 | a,b,C |
CREATE TABLE long_list SELECT GROUP_CONCAT(s) AS a FROM t;
#> affected 1
SET group_concat_max_len = 100;
SELECT GROUP_CONCAT(DISTINCT n) AS a, GROUP_CONCAT(DISTINCT s) AS b FROM t;
#> a: varchar, b: varchar
#> | 9,10,100 | a,b,C |
CREATE TABLE short_list SELECT GROUP_CONCAT(s) AS a FROM t;
#> affected 1
SHOW CREATE TABLE long_list;
#> Table: varchar, Create Table: varchar
#> | long_list | CREATE TABLE `long_list` (\n  `a` text\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
SHOW CREATE TABLE short_list;
#> Table: varchar, Create Table: varchar
#> | short_list | CREATE TABLE `short_list` (\n  `a` varchar(100) DEFAULT NULL\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |

-- Only a column itself is filled with zeros, and a hex literal is a number to a numeric one.
CREATE TABLE coded (z INT(5) ZEROFILL, y YEAR, d DECIMAL(6, 1), f DOUBLE);
INSERT INTO coded VALUES (0x2A, 0x07E4, 0x0100, b'11');
#> affected 1
SELECT * FROM coded;
#> z: int, y: year, d: decimal, f: double
#> | 00042 | 2020 | 256.0 | 3 |
SELECT MIN(z) AS a, MAX(z) AS b FROM coded;
#> a: int, b: int
#> | 42 | 42 |
