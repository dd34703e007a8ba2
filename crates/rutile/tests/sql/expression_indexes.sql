-- Indexes on expressions follow every write and every change of the table.
CREATE TABLE t (a INT, b INT, s VARCHAR(10) COLLATE utf8mb4_bin, UNIQUE KEY total ((a + b)), KEY (a, (LOWER(s)) DESC), KEY ((a * 2)));
SHOW CREATE TABLE t;
#> Table: varchar, Create Table: varchar
#> | t | CREATE TABLE `t` (\n  `a` int DEFAULT NULL,\n  `b` int DEFAULT NULL,\n  `s` varchar(10) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin DEFAULT NULL,\n  UNIQUE KEY `total` (((`a` + `b`))),\n  KEY `functional_index` (`a`,(lower(`s`)) DESC),\n  KEY `functional_index_2` (((`a` * 2)))\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
SELECT index_name, seq_in_index, column_name, expression FROM information_schema.statistics WHERE table_schema = DATABASE() ORDER BY 1, 2;
#> INDEX_NAME: varchar, SEQ_IN_INDEX: int, COLUMN_NAME: varchar, EXPRESSION: blob
#> | functional_index | 1 | a | NULL |
#> | functional_index | 2 | NULL | lower(`s`) |
#> | functional_index_2 | 1 | NULL | (`a` * 2) |
#> | total | 1 | NULL | (`a` + `b`) |
INSERT INTO t VALUES (1, 2, 'x'), (2, 2, 'X'), (NULL, 1, 'y'), (NULL, 1, 'z');
#> affected 4
INSERT INTO t VALUES (0, 3, 'w');
#> error 1062
UPDATE t SET b = 1 WHERE a = 2;
#> error 1062
UPDATE t SET b = 5 WHERE a = 2;
#> affected 1
REPLACE INTO t VALUES (4, 3, 'X');
#> affected 2
INSERT INTO t VALUES (3, 0, 'v') ON DUPLICATE KEY UPDATE b = 10;
#> affected 2
CREATE UNIQUE INDEX folded ON t ((LOWER(s)));
#> error 1062
DELETE FROM t WHERE a = 4;
#> affected 1
CREATE UNIQUE INDEX folded ON t ((LOWER(s)));
#> affected 3
INSERT INTO t VALUES (50, 0, 'Y');
#> error 1062
SELECT * FROM t ORDER BY s;
#> a: int, b: int, s: varchar
#> | 1 | 10 | x |
#> | NULL | 1 | y |
#> | NULL | 1 | z |
ALTER TABLE t DROP b;
#> error 3837
ALTER TABLE t RENAME COLUMN b TO c;
#> error 3837
ALTER TABLE t MODIFY b DECIMAL(5, 1), ADD c INT FIRST, RENAME INDEX total TO amount;
#> affected 3
INSERT INTO t (a, b) VALUES (1, 11.4);
#> affected 1
INSERT INTO t (a, b) VALUES (2, 9);
#> error 1062
CREATE TABLE twin LIKE t;
SHOW CREATE TABLE twin;
#> Table: varchar, Create Table: varchar
#> | twin | CREATE TABLE `twin` (\n  `c` int DEFAULT NULL,\n  `a` int DEFAULT NULL,\n  `b` decimal(5,1) DEFAULT NULL,\n  `s` varchar(10) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin DEFAULT NULL,\n  UNIQUE KEY `amount` (((`a` + `b`))),\n  UNIQUE KEY `folded` ((lower(`s`))),\n  KEY `functional_index` (`a`,(lower(`s`)) DESC),\n  KEY `functional_index_2` (((`a` * 2)))\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
DROP INDEX amount ON twin;
ALTER TABLE twin DROP b;
ALTER TABLE twin DROP INDEX folded, DROP INDEX functional_index, DROP s;
SHOW CREATE TABLE twin;
#> Table: varchar, Create Table: varchar
#> | twin | CREATE TABLE `twin` (\n  `c` int DEFAULT NULL,\n  `a` int DEFAULT NULL,\n  KEY `functional_index_2` (((`a` * 2)))\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
DROP INDEX functional_index_2 ON t;
CREATE INDEX less ON t ((a - 1));
UPDATE t SET a = 20 WHERE a = 1 AND b = 10;
#> affected 1
SELECT * FROM t ORDER BY s;
#> c: int, a: int, b: decimal, s: varchar
#> | NULL | 1 | 11.4 | NULL |
#> | NULL | 20 | 10.0 | x |
#> | NULL | NULL | 1.0 | y |
#> | NULL | NULL | 1.0 | z |
-- What cannot be indexed.
CREATE TABLE u (id INT AUTO_INCREMENT PRIMARY KEY, a INT, j JSON);
CREATE INDEX k ON u ((a));
#> error 3762
CREATE INDEX k ON u ((RAND()));
#> error 3758
CREATE INDEX k ON u ((id + 1));
#> error 3754
CREATE INDEX k ON u ((z + 1));
#> error 1054
CREATE INDEX k ON u ((j->'$.a'));
#> error 3753
CREATE INDEX k ON u ((j->>'$.a'));
#> error 3757
CREATE INDEX k ON u ((NULL));
#> error 3761
CREATE TABLE v (a INT, PRIMARY KEY ((a + 1)));
#> error 3756
CREATE UNIQUE INDEX k ON u ((CAST(j->>'$.a' AS CHAR(9))));
INSERT INTO u (j) VALUES ('{"a": "x"}'), ('{"a": "x", "b": 1}');
#> error 1062
