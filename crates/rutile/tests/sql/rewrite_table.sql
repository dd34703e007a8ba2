-- A rewrite keeps what earlier changes left in the rows.
CREATE TABLE t (id INT PRIMARY KEY AUTO_INCREMENT, a INT, e ENUM('x', 'y'), seen TIMESTAMP NULL, KEY (e));
SET sql_mode = CONCAT(@@sql_mode, ',NO_AUTO_VALUE_ON_ZERO');
INSERT INTO t VALUES (0, 1, 'y', '2020-01-01 10:00:00'), (5, -2, 'x', NULL);
#> affected 2, insert id 5
SET sql_mode = DEFAULT;
ALTER TABLE t ADD b VARCHAR(3) NOT NULL DEFAULT 'old', ADD KEY (b);
ALTER TABLE t ALTER b SET DEFAULT 'new';
INSERT INTO t (a) VALUES (3);
#> affected 1, insert id 6
SET time_zone = '+02:00';
ALTER TABLE t MODIFY a CHAR(4), MODIFY e ENUM('y', 'z', 'x'), ADD c INT NOT NULL, ADD d INT DEFAULT (a * 2);
#> affected 3
SET time_zone = DEFAULT;
SELECT * FROM t ORDER BY e, id;
#> id: int, a: char, e: char, seen: timestamp, b: varchar, c: int, d: int
#> | 6 | 3 | NULL | NULL | new | 0 | 6 |
#> | 0 | 1 | y | 2020-01-01 10:00:00 | old | 0 | 2 |
#> | 5 | -2 | x | NULL | old | 0 | -4 |
SELECT id FROM t FORCE INDEX (b) WHERE b = 'old' ORDER BY id;
#> id: int
#> | 0 |
#> | 5 |
ALTER TABLE t MODIFY e ENUM('y', 'z');
#> error 1265
ALTER TABLE t MODIFY a INT UNSIGNED;
#> error 1264
INSERT INTO t (c) VALUES (1);
#> affected 1, insert id 7
SELECT MAX(id) FROM t;
#> MAX(id): int
#> | 7 |

-- Values that become equal.
CREATE TABLE u (s VARCHAR(5) COLLATE utf8mb4_bin, n DECIMAL(3,1), UNIQUE (s), UNIQUE (n));
INSERT INTO u VALUES ('a', 1.1), ('A', 1.2), (NULL, NULL), (NULL, NULL);
#> affected 4
ALTER TABLE u MODIFY s VARCHAR(5);
#> error 1062
ALTER TABLE u MODIFY n INT;
#> error 1062
SELECT * FROM u ORDER BY n;
#> s: varchar, n: decimal
#> | NULL | NULL |
#> | NULL | NULL |
#> | a | 1.1 |
#> | A | 1.2 |

-- Character sets.
CREATE TABLE c (a VARCHAR(5) DEFAULT 'é', b TINYTEXT, e ENUM('e', 'o'), raw VARBINARY(2), KEY (b(3))) CHARSET latin1;
INSERT INTO c VALUES ('ñ', 'ü', 'e', 0xe9);
#> affected 1
ALTER TABLE c CONVERT TO CHARACTER SET utf8mb4;
#> affected 1
SHOW CREATE TABLE c;
#> Table: varchar, Create Table: varchar
#> | c | CREATE TABLE `c` (\n  `a` varchar(5) DEFAULT 'é',\n  `b` text,\n  `e` enum('e','o') DEFAULT NULL,\n  `raw` varbinary(2) DEFAULT NULL,\n  KEY `b` (`b`(3))\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
SELECT HEX(a), HEX(b), HEX(e), HEX(raw) FROM c;
#> HEX(a): varchar, HEX(b): mediumblob, HEX(e): varchar, HEX(raw): varchar
#> | C3B1 | C3BC | 65 | E9 |
ALTER TABLE c DEFAULT CHARSET latin1, ADD z CHAR(1);
SHOW CREATE TABLE c;
#> Table: varchar, Create Table: varchar
#> | c | CREATE TABLE `c` (\n  `a` varchar(5) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_ai_ci DEFAULT 'é',\n  `b` text CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_ai_ci,\n  `e` enum('e','o') CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_ai_ci DEFAULT NULL,\n  `raw` varbinary(2) DEFAULT NULL,\n  `z` char(1) DEFAULT NULL,\n  KEY `b` (`b`(3))\n) ENGINE=InnoDB DEFAULT CHARSET=latin1 |
ALTER TABLE c MODIFY a VARCHAR(5) CHARSET ascii;
#> error 1366

-- Outside strict mode, values are cut to fit.
CREATE TABLE lax (a INT, s VARCHAR(5));
INSERT INTO lax VALUES (300, 'abcde'), (NULL, 'a');
#> affected 2
SET sql_mode = '';
ALTER TABLE lax MODIFY a TINYINT NOT NULL, MODIFY s VARCHAR(2), ADD d DATE NOT NULL;
#> affected 2
SET sql_mode = DEFAULT;
SELECT a, s, d + 0 FROM lax ORDER BY a;
#> a: tinyint, s: varchar, d + 0: bigint
#> | 0 | a | 0 |
#> | 127 | ab | 0 |

-- Generated columns are computed again, and their indexes follow.
CREATE TABLE g (a INT, b INT AS (a + 1) STORED, KEY (b));
INSERT INTO g (a) VALUES (1), (2);
#> affected 2
ALTER TABLE g MODIFY b INT AS (a * 10) STORED;
#> affected 2
SELECT a FROM g FORCE INDEX (b) WHERE b = 20;
#> a: int
#> | 2 |
ALTER TABLE g MODIFY b INT AS (a * 10) VIRTUAL;
#> error 3106
UPDATE g SET a = 7 WHERE a = 1;
#> affected 1
SELECT * FROM g ORDER BY b;
#> a: int, b: int
#> | 2 | 20 |
#> | 7 | 70 |

-- A new column that defaults to the time gets one time for all rows.
ALTER TABLE g ADD made DATETIME NOT NULL DEFAULT NOW(), ADD stamp TIMESTAMP DEFAULT NOW();
SELECT COUNT(*) FROM g WHERE made = stamp AND made > '2020-01-01';
#> COUNT(*): bigint
#> | 2 |
