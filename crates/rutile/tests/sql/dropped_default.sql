-- A column whose default was dropped needs a value, even if it allows NULL.
CREATE TABLE t (a INT DEFAULT 3, b INT, e ENUM('x'));
ALTER TABLE t ALTER a DROP DEFAULT, ALTER e DROP DEFAULT;
SHOW CREATE TABLE t;
#> Table: varchar, Create Table: varchar
#> | t | CREATE TABLE `t` (\n  `a` int,\n  `b` int DEFAULT NULL,\n  `e` enum('x')\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
INSERT INTO t (b) VALUES (1);
#> error 1364
INSERT INTO t (a) VALUES (1);
#> affected 1
INSERT IGNORE INTO t (b) VALUES (2), (3);
#> affected 2
SELECT DEFAULT(a) FROM t;
#> error 1364
UPDATE t SET a = DEFAULT;
#> error 1364
ALTER TABLE t ALTER a SET DEFAULT NULL;
INSERT INTO t (b) VALUES (4);
#> affected 1
SELECT * FROM t ORDER BY b;
#> a: int, b: int, e: char
#> | 1 | NULL | NULL |
#> | NULL | 2 | NULL |
#> | NULL | 3 | NULL |
#> | NULL | 4 | NULL |
