CREATE TABLE t (id INT PRIMARY KEY, a INT, s VARCHAR(5));
INSERT INTO t VALUES (1, 10, 'one'), (2, 20, 'two'), (3, NULL, 'TWO');
#> affected 3

-- Older rows take the default of a new column, or the zero of its type.
ALTER TABLE t ADD b INT DEFAULT 7, ADD c CHAR(2) NOT NULL FIRST, ADD d ENUM('x', 'y') NOT NULL AFTER id, ADD e DECIMAL(4,2) NOT NULL;
ALTER TABLE t ALTER b SET DEFAULT 8;
INSERT INTO t (id, c, e) VALUES (4, 'c', 1);
#> affected 1
SELECT * FROM t;
#> c: char, id: int, d: char, a: int, s: varchar, b: int, e: decimal
#> |  | 1 | x | 10 | one | 7 | 0.00 |
#> |  | 2 | x | 20 | two | 7 | 0.00 |
#> |  | 3 | x | NULL | TWO | 7 | 0.00 |
#> | c | 4 | x | NULL | NULL | 8 | 1.00 |
ALTER TABLE t ADD f DATE NOT NULL;
#> error 1292
ALTER TABLE t ADD a INT;
#> error 1060
ALTER TABLE t ADD f INT AFTER nothing;
#> error 1054
ALTER TABLE t ALTER nothing SET DEFAULT 1;
#> error 1054
ALTER TABLE t ALTER b SET DEFAULT 'x';
#> error 1067
ALTER TABLE nothing ADD a INT;
#> error 1146

-- A column that is dropped and added again does not get its values back.
ALTER TABLE t DROP c, DROP d, DROP e, DROP b, ADD b INT;
SELECT * FROM t;
#> id: int, a: int, s: varchar, b: int
#> | 1 | 10 | one | NULL |
#> | 2 | 20 | two | NULL |
#> | 3 | NULL | TWO | NULL |
#> | 4 | NULL | NULL | NULL |
ALTER TABLE t DROP nothing;
#> error 1091
ALTER TABLE t DROP id, DROP a, DROP s, DROP b;
#> error 1090
ALTER TABLE t RENAME COLUMN a TO b, RENAME COLUMN b TO a;
SELECT * FROM t;
#> id: int, b: int, s: varchar, a: int
#> | 1 | 10 | one | NULL |
#> | 2 | 20 | two | NULL |
#> | 3 | NULL | TWO | NULL |
#> | 4 | NULL | NULL | NULL |
ALTER TABLE t DROP a, CHANGE b a INT COMMENT 'back' AFTER s;
SHOW CREATE TABLE t;
#> Table: varchar, Create Table: varchar
#> | t | CREATE TABLE `t` (\n  `id` int NOT NULL,\n  `s` varchar(5) DEFAULT NULL,\n  `a` int DEFAULT NULL COMMENT 'back',\n  PRIMARY KEY (`id`)\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |

-- Indexes.
CREATE UNIQUE INDEX u ON t (s);
#> error 1062
CREATE INDEX k ON t (s, a DESC);
ALTER TABLE t ADD UNIQUE (a), ADD KEY (s(2));
SELECT id FROM t FORCE INDEX (k) WHERE s = 'two' ORDER BY id;
#> id: int
#> | 2 |
#> | 3 |
INSERT INTO t VALUES (5, 'five', 10);
#> error 1062
CREATE INDEX k ON t (a);
#> error 1061
DROP INDEX nothing ON t;
#> error 1091
ALTER TABLE t RENAME INDEX k TO both_columns, ALTER INDEX s INVISIBLE;
ALTER TABLE t RENAME INDEX nothing TO k;
#> error 1176
ALTER TABLE t RENAME INDEX s TO a;
#> error 1061
ALTER TABLE t ALTER INDEX nothing VISIBLE;
#> error 1176
SHOW CREATE TABLE t;
#> Table: varchar, Create Table: varchar
#> | t | CREATE TABLE `t` (\n  `id` int NOT NULL,\n  `s` varchar(5) DEFAULT NULL,\n  `a` int DEFAULT NULL COMMENT 'back',\n  PRIMARY KEY (`id`),\n  UNIQUE KEY `a` (`a`),\n  KEY `both_columns` (`s`,`a` DESC),\n  KEY `s` (`s`(2)) /*!80000 INVISIBLE */\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |

-- Changes of type. A failure leaves the table as it was.
ALTER TABLE t MODIFY s VARCHAR(9);
ALTER TABLE t MODIFY s VARCHAR(2);
#> error 1265
ALTER TABLE t MODIFY a INT NOT NULL;
#> error 1138
ALTER TABLE t MODIFY s INT;
#> error 1366
ALTER TABLE t MODIFY nothing INT;
#> error 1054
ALTER TABLE t MODIFY a DECIMAL(5,1), ADD twice INT AS (a * 2);
#> affected 4
SELECT * FROM t ORDER BY id;
#> id: int, s: varchar, a: decimal, twice: int
#> | 1 | one | 10.0 | 20 |
#> | 2 | two | 20.0 | 40 |
#> | 3 | TWO | NULL | NULL |
#> | 4 | NULL | NULL | NULL |
ALTER TABLE t DROP a;
#> error 3108
ALTER TABLE t RENAME COLUMN a TO z;
#> error 3108
ALTER TABLE t DROP twice;
ALTER TABLE t DROP a;
ALTER TABLE t CONVERT TO CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
#> affected 4
SELECT id FROM t WHERE s = 'two';
#> id: int
#> | 2 |
SHOW CREATE TABLE t;
#> Table: varchar, Create Table: varchar
#> | t | CREATE TABLE `t` (\n  `id` int NOT NULL,\n  `s` varchar(9) COLLATE utf8mb4_bin DEFAULT NULL,\n  PRIMARY KEY (`id`),\n  KEY `both_columns` (`s`),\n  KEY `s` (`s`(2)) /*!80000 INVISIBLE */\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin |

-- The primary key.
ALTER TABLE t ADD PRIMARY KEY (s);
#> error 1068
ALTER TABLE t DROP PRIMARY KEY, ADD PRIMARY KEY (s);
#> error 1138
DELETE FROM t WHERE s IS NULL;
#> affected 1
ALTER TABLE t DROP PRIMARY KEY, ADD PRIMARY KEY (s);
SELECT * FROM t ORDER BY s;
#> id: int, s: varchar
#> | 3 | TWO |
#> | 1 | one |
#> | 2 | two |
ALTER TABLE t DROP PRIMARY KEY;
#> affected 3
ALTER TABLE t DROP PRIMARY KEY;
#> error 1091
INSERT INTO t VALUES (1, 'one');
#> affected 1
ALTER TABLE t ADD PRIMARY KEY (id);
#> error 1062
SELECT * FROM t ORDER BY id, s;
#> id: int, s: varchar
#> | 1 | one |
#> | 1 | one |
#> | 2 | two |
#> | 3 | TWO |

-- AUTO_INCREMENT.
CREATE TABLE n (a INT);
INSERT INTO n VALUES (5), (6);
#> affected 2
ALTER TABLE n ADD id INT AUTO_INCREMENT PRIMARY KEY FIRST;
ALTER TABLE n AUTO_INCREMENT = 50;
INSERT INTO n (a) VALUES (7);
#> affected 1, insert id 50
ALTER TABLE n AUTO_INCREMENT = 2;
INSERT INTO n (a) VALUES (8);
#> affected 1, insert id 51
DELETE FROM n WHERE id > 2;
#> affected 2
ALTER TABLE n AUTO_INCREMENT = 1;
INSERT INTO n (a) VALUES (9);
#> affected 1, insert id 3
SELECT * FROM n;
#> id: int, a: int
#> | 1 | 5 |
#> | 2 | 6 |
#> | 3 | 9 |
ALTER TABLE n DROP PRIMARY KEY;
#> error 1075
ALTER TABLE n DROP id, ADD id INT AUTO_INCREMENT PRIMARY KEY FIRST;
#> error 1068
ALTER TABLE n DROP id, ADD id INT AUTO_INCREMENT FIRST;
SELECT * FROM n;
#> id: int, a: int
#> | 1 | 5 |
#> | 2 | 6 |
#> | 3 | 9 |

-- Checks.
ALTER TABLE n ADD CHECK (a > 5);
#> error 3819
ALTER TABLE n ADD CHECK (a > 4), ADD CONSTRAINT low CHECK (a < 6) NOT ENFORCED;
#> affected 3
ALTER TABLE n ALTER CHECK low ENFORCED;
#> error 3819
ALTER TABLE n ALTER CHECK nothing ENFORCED;
#> error 3821
ALTER TABLE n DROP CHECK nothing;
#> error 3821
ALTER TABLE n DROP CONSTRAINT nothing;
#> error 3940
ALTER TABLE n RENAME COLUMN a TO b;
#> error 3959
ALTER TABLE n DROP CONSTRAINT low, ADD b INT, ADD CHECK (a < b), RENAME TO m, COMMENT 'moved';
#> affected 3
SHOW CREATE TABLE m;
#> Table: varchar, Create Table: varchar
#> | m | CREATE TABLE `m` (\n  `id` int NOT NULL AUTO_INCREMENT,\n  `a` int DEFAULT NULL,\n  `b` int DEFAULT NULL,\n  PRIMARY KEY (`id`),\n  CONSTRAINT `m_chk_1` CHECK ((`a` > 4)),\n  CONSTRAINT `m_chk_2` CHECK ((`a` < `b`))\n) ENGINE=InnoDB AUTO_INCREMENT=4 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci COMMENT='moved' |
ALTER TABLE m DROP b;
#> error 3959
ALTER TABLE m DROP CHECK m_chk_2, DROP a;
ALTER TABLE m RENAME TO t;
#> error 1050
ALTER TABLE m DISABLE KEYS;
ALTER TABLE m FORCE;
SHOW CREATE TABLE m;
#> Table: varchar, Create Table: varchar
#> | m | CREATE TABLE `m` (\n  `id` int NOT NULL AUTO_INCREMENT,\n  `b` int DEFAULT NULL,\n  PRIMARY KEY (`id`)\n) ENGINE=InnoDB AUTO_INCREMENT=4 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci COMMENT='moved' |
