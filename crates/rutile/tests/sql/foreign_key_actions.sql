-- What foreign keys check and do when rows change.

CREATE TABLE p (id INT PRIMARY KEY, v INT);
CREATE TABLE held (id INT PRIMARY KEY, p INT, FOREIGN KEY (p) REFERENCES p (id));
CREATE TABLE follows (id INT PRIMARY KEY, p INT, FOREIGN KEY (p) REFERENCES p (id) ON DELETE CASCADE ON UPDATE CASCADE);
CREATE TABLE nulled (id INT PRIMARY KEY, f INT, FOREIGN KEY (f) REFERENCES follows (id) ON DELETE SET NULL ON UPDATE SET NULL);
INSERT INTO p VALUES (1, 0), (2, 0), (3, 0), (4, 0);
#> affected 4
INSERT INTO held VALUES (1, 1), (2, NULL);
#> affected 2
INSERT INTO held VALUES (3, 2), (4, 9);
#> error 1452
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Error | 1452 | Cannot add or update a child row: a foreign key constraint fails (`test`.`held`, CONSTRAINT `held_ibfk_1` FOREIGN KEY (`p`) REFERENCES `p` (`id`)) |
INSERT IGNORE INTO follows VALUES (1, 1), (2, 2), (3, 2), (4, 9), (5, 3), (6, 4);
#> affected 5
INSERT INTO nulled VALUES (1, 1), (2, 2), (3, 5), (4, 6);
#> affected 4
UPDATE held SET p = 9;
#> error 1452
UPDATE p SET id = 10 WHERE id = 1;
#> error 1451
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Error | 1451 | Cannot delete or update a parent row: a foreign key constraint fails (`test`.`held`, CONSTRAINT `held_ibfk_1` FOREIGN KEY (`p`) REFERENCES `p` (`id`)) |
UPDATE p SET v = 1;
#> affected 4
UPDATE p SET id = 20 WHERE id = 2;
#> affected 1
UPDATE follows SET id = 50 WHERE id = 5;
#> affected 1
DELETE FROM p ORDER BY id DESC;
#> error 1451
SELECT * FROM follows;
#> id: int, p: int
#> | 1 | 1 |
#> | 2 | 20 |
#> | 3 | 20 |
#> | 50 | 3 |
#> | 6 | 4 |
SELECT * FROM nulled;
#> id: int, f: int
#> | 1 | 1 |
#> | 2 | 2 |
#> | 3 | NULL |
#> | 4 | 6 |
REPLACE INTO p VALUES (1, 5);
#> error 1451
REPLACE INTO p VALUES (4, 1);
#> affected 2
INSERT INTO p VALUES (3, 0) ON DUPLICATE KEY UPDATE id = 30;
#> affected 2
SELECT * FROM follows;
#> id: int, p: int
#> | 1 | 1 |
#> | 2 | 20 |
#> | 3 | 20 |
#> | 50 | 30 |
DELETE IGNORE FROM p;
#> affected 3
SELECT * FROM p;
#> id: int, v: int
#> | 1 | 1 |
SELECT * FROM follows;
#> id: int, p: int
#> | 1 | 1 |
SELECT * FROM nulled;
#> id: int, f: int
#> | 1 | 1 |
#> | 2 | NULL |
#> | 3 | NULL |
#> | 4 | NULL |
SET foreign_key_checks = 0;
INSERT INTO held VALUES (7, 7);
#> affected 1
DELETE FROM p;
#> affected 1
SET foreign_key_checks = 1;
UPDATE held SET p = p;
SELECT * FROM follows;
#> id: int, p: int
#> | 1 | 1 |

-- A table that refers to itself.
CREATE TABLE tree (id INT PRIMARY KEY, up INT, FOREIGN KEY (up) REFERENCES tree (id) ON DELETE CASCADE ON UPDATE CASCADE);
INSERT INTO tree VALUES (2, 1), (1, NULL);
#> error 1452
INSERT INTO tree VALUES (1, 1), (2, 1), (3, 2), (4, 2), (5, NULL);
#> affected 5
UPDATE tree SET id = 20 WHERE id = 2;
#> error 1451
UPDATE tree SET id = 30 WHERE id = 3;
#> affected 1
DELETE FROM tree WHERE id < 5;
#> affected 1
SELECT * FROM tree;
#> id: int, up: int
#> | 5 | NULL |
INSERT INTO tree VALUES (6, 5), (7, 6), (8, 7), (9, 8), (10, 9), (11, 10), (12, 11), (13, 12), (14, 13), (15, 14), (16, 15), (17, 16), (18, 17), (19, 18), (20, 19);
#> affected 15
DELETE FROM tree WHERE id = 5;
#> error 3008
DELETE FROM tree WHERE id = 6;
#> affected 1
SELECT COUNT(*) FROM tree;
#> COUNT(*): bigint
#> | 1 |

-- Keys of several columns, and of strings.
CREATE TABLE pair (a VARCHAR(5), b INT, UNIQUE (a, b));
CREATE TABLE short (a VARCHAR(2), b INT, FOREIGN KEY (a, b) REFERENCES pair (a, b) ON UPDATE CASCADE);
INSERT INTO pair VALUES ('x', 1), ('y', NULL);
#> affected 2
INSERT INTO short VALUES ('X', 1), ('y', NULL), ('q', NULL);
#> affected 3
INSERT INTO short VALUES ('x', 2);
#> error 1452
UPDATE pair SET a = 'long' WHERE b = 1;
#> error 1451
UPDATE pair SET a = 'é' WHERE b = 1;
#> affected 1
UPDATE pair SET a = 'E' WHERE b = 1;
#> affected 1
DELETE FROM pair WHERE b IS NULL;
#> affected 1
SELECT * FROM short;
#> a: varchar, b: int
#> | E | 1 |
#> | q | NULL |
#> | y | NULL |

-- A cascade must satisfy the child's other keys.
CREATE TABLE one (id INT PRIMARY KEY);
CREATE TABLE two (id INT PRIMARY KEY);
CREATE TABLE shared (x INT, FOREIGN KEY (x) REFERENCES one (id) ON UPDATE CASCADE, FOREIGN KEY (x) REFERENCES two (id));
INSERT INTO one VALUES (1);
#> affected 1
INSERT INTO two VALUES (1), (2);
#> affected 2
INSERT INTO shared VALUES (1);
#> affected 1
UPDATE one SET id = 3;
#> error 1452
UPDATE one SET id = 2;
#> affected 1
SELECT * FROM shared;
#> x: int
#> | 2 |
