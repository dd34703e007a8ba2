CREATE TABLE parent (id INT PRIMARY KEY, code VARCHAR(5), plain INT, loose INT, UNIQUE (code), KEY (loose));

-- Names of constraints, and of the indexes made for them.
CREATE TABLE child (a INT, b INT, c VARCHAR(9), d INT, KEY (d, a), FOREIGN KEY (a) REFERENCES parent (id) ON DELETE CASCADE, CONSTRAINT by_b FOREIGN KEY (b) REFERENCES parent (ID) ON UPDATE SET NULL, FOREIGN KEY by_c (c) REFERENCES parent (code), FOREIGN KEY (d) REFERENCES parent (id) ON DELETE RESTRICT);
SHOW CREATE TABLE child;
#> Table: varchar, Create Table: varchar
#> | child | CREATE TABLE `child` (\n  `a` int DEFAULT NULL,\n  `b` int DEFAULT NULL,\n  `c` varchar(9) DEFAULT NULL,\n  `d` int DEFAULT NULL,\n  KEY `d` (`d`,`a`),\n  KEY `a` (`a`),\n  KEY `by_b` (`b`),\n  KEY `by_c` (`c`),\n  CONSTRAINT `by_b` FOREIGN KEY (`b`) REFERENCES `parent` (`id`) ON UPDATE SET NULL,\n  CONSTRAINT `child_ibfk_1` FOREIGN KEY (`a`) REFERENCES `parent` (`id`) ON DELETE CASCADE,\n  CONSTRAINT `child_ibfk_2` FOREIGN KEY (`c`) REFERENCES `parent` (`code`),\n  CONSTRAINT `child_ibfk_3` FOREIGN KEY (`d`) REFERENCES `parent` (`id`) ON DELETE RESTRICT\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
CREATE INDEX wider ON child (b, a);
SHOW CREATE TABLE child;
#> Table: varchar, Create Table: varchar
#> | child | CREATE TABLE `child` (\n  `a` int DEFAULT NULL,\n  `b` int DEFAULT NULL,\n  `c` varchar(9) DEFAULT NULL,\n  `d` int DEFAULT NULL,\n  KEY `d` (`d`,`a`),\n  KEY `a` (`a`),\n  KEY `by_c` (`c`),\n  KEY `wider` (`b`,`a`),\n  CONSTRAINT `by_b` FOREIGN KEY (`b`) REFERENCES `parent` (`id`) ON UPDATE SET NULL,\n  CONSTRAINT `child_ibfk_1` FOREIGN KEY (`a`) REFERENCES `parent` (`id`) ON DELETE CASCADE,\n  CONSTRAINT `child_ibfk_2` FOREIGN KEY (`c`) REFERENCES `parent` (`code`),\n  CONSTRAINT `child_ibfk_3` FOREIGN KEY (`d`) REFERENCES `parent` (`id`) ON DELETE RESTRICT\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |

-- What a definition must meet.
CREATE TABLE t (a INT, FOREIGN KEY (a) REFERENCES nothing (id));
#> error 1824
CREATE TABLE t (a INT, FOREIGN KEY (b) REFERENCES parent (id));
#> error 1072
CREATE TABLE t (a INT, FOREIGN KEY (a) REFERENCES parent (nothing));
#> error 3734
CREATE TABLE t (a INT, FOREIGN KEY (a) REFERENCES parent (id, code));
#> error 1239
CREATE TABLE t (a INT, FOREIGN KEY (a) REFERENCES parent (plain));
#> error 6125
CREATE TABLE t (a INT, FOREIGN KEY (a) REFERENCES parent (loose));
#> error 6125
CREATE TABLE t (a BIGINT, FOREIGN KEY (a) REFERENCES parent (id));
#> error 3780
CREATE TABLE t (a CHAR(5) COLLATE utf8mb4_bin, FOREIGN KEY (a) REFERENCES parent (code));
#> error 3780
CREATE TABLE t (a INT NOT NULL, FOREIGN KEY (a) REFERENCES parent (id) ON DELETE SET NULL);
#> error 1830
CREATE TABLE t (a INT, CONSTRAINT by_b FOREIGN KEY (a) REFERENCES parent (id));
#> error 1826
CREATE TABLE t (a INT CHECK (a > 0), FOREIGN KEY (a) REFERENCES parent (id) ON UPDATE CASCADE);
#> error 3823
CREATE TABLE t (b INT, a INT AS (b), FOREIGN KEY (a) REFERENCES parent (id));
#> error 3733
CREATE TABLE t (b INT, a INT AS (b) STORED, FOREIGN KEY (a) REFERENCES parent (id) ON UPDATE CASCADE);
#> error 3104
CREATE TABLE t (a INT, b INT AS (a) STORED, FOREIGN KEY (a) REFERENCES parent (id) ON UPDATE CASCADE);
#> error 1215

-- What a foreign key forbids.
DROP TABLE parent;
#> error 3730
TRUNCATE parent;
#> error 1701
DROP INDEX wider ON child;
#> error 1553
DROP INDEX code ON parent;
#> error 1553
ALTER TABLE child DROP a;
#> error 1828
ALTER TABLE parent DROP code;
#> error 1829
ALTER TABLE child MODIFY a BIGINT;
#> error 3780
ALTER TABLE parent MODIFY id BIGINT;
#> error 3780
ALTER TABLE child MODIFY b INT NOT NULL;
#> error 1830
ALTER TABLE child DROP FOREIGN KEY nothing;
#> error 1091

-- Renames reach the other side.
ALTER TABLE parent RENAME COLUMN id TO number;
RENAME TABLE parent TO elder, child TO younger;
ALTER TABLE younger DROP FOREIGN KEY younger_ibfk_2, DROP CONSTRAINT by_b;
SHOW CREATE TABLE younger;
#> Table: varchar, Create Table: varchar
#> | younger | CREATE TABLE `younger` (\n  `a` int DEFAULT NULL,\n  `b` int DEFAULT NULL,\n  `c` varchar(9) DEFAULT NULL,\n  `d` int DEFAULT NULL,\n  KEY `d` (`d`,`a`),\n  KEY `a` (`a`),\n  KEY `by_c` (`c`),\n  KEY `wider` (`b`,`a`),\n  CONSTRAINT `younger_ibfk_1` FOREIGN KEY (`a`) REFERENCES `elder` (`number`) ON DELETE CASCADE,\n  CONSTRAINT `younger_ibfk_3` FOREIGN KEY (`d`) REFERENCES `elder` (`number`) ON DELETE RESTRICT\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |

-- A new key is checked against the rows.
INSERT INTO elder (number) VALUES (1), (2);
#> affected 2
CREATE TABLE late (id INT PRIMARY KEY, a INT, boss INT);
INSERT INTO late VALUES (1, 1, 3), (2, NULL, 1), (3, 9, NULL);
#> affected 3
ALTER TABLE late ADD CONSTRAINT to_elder FOREIGN KEY (a) REFERENCES elder (number);
#> error 1452
SHOW CREATE TABLE late;
#> Table: varchar, Create Table: varchar
#> | late | CREATE TABLE `late` (\n  `id` int NOT NULL,\n  `a` int DEFAULT NULL,\n  `boss` int DEFAULT NULL,\n  PRIMARY KEY (`id`)\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
UPDATE late SET a = 2 WHERE id = 3;
#> affected 1
ALTER TABLE late ADD CONSTRAINT to_elder FOREIGN KEY (a) REFERENCES elder (number) ON DELETE CASCADE, ADD FOREIGN KEY (boss) REFERENCES late (id) ON DELETE SET NULL;
#> affected 3
INSERT INTO late VALUES (4, 9, NULL);
#> error 1452
DELETE FROM elder WHERE number = 2;
#> affected 1
SELECT * FROM late ORDER BY id;
#> id: int, a: int, boss: int
#> | 1 | 1 | NULL |
#> | 2 | NULL | 1 |
TRUNCATE late;

-- With the checks off, a child may come before its parent, which must then fit.
SET foreign_key_checks = 0;
CREATE TABLE early (a INT, FOREIGN KEY (a) REFERENCES awaited (id));
CREATE TABLE awaited (id BIGINT PRIMARY KEY);
#> error 3780
CREATE TABLE awaited (id INT);
#> error 6125
CREATE TABLE awaited (id INT PRIMARY KEY);
DROP TABLE awaited;
SET foreign_key_checks = 1;
INSERT INTO early VALUES (1);
#> error 1452
ALTER TABLE early ADD b INT;
DROP TABLE elder, younger, late, early;
SHOW TABLES;
#> Tables_in_test: varchar

-- A key that is added while its table is renamed is checked too.
CREATE TABLE tree (id INT PRIMARY KEY, up INT);
INSERT INTO tree VALUES (1, 2);
#> affected 1
ALTER TABLE tree ADD FOREIGN KEY (up) REFERENCES tree (id), RENAME TO bush;
#> error 1452
