-- INSERT, UPDATE and DELETE through views.

CREATE TABLE team (id INT PRIMARY KEY, name VARCHAR(9));
CREATE TABLE member (id INT AUTO_INCREMENT PRIMARY KEY, team INT, age INT DEFAULT 30);
INSERT INTO team VALUES (1, 'red'), (2, 'blue');
#> affected 2
INSERT INTO member VALUES (1, 1, 15), (2, 1, 40), (3, 2, 50);
#> affected 3, insert id 3
CREATE VIEW adult (years, nr, side) AS SELECT age, id, team FROM member WHERE age >= 18;
CREATE VIEW red_adult AS SELECT nr, years, years * 12 AS months FROM adult WHERE side = 1;
CREATE VIEW roster AS SELECT m.id, m.age, t.name FROM member m JOIN team t ON t.id = m.team;
CREATE VIEW sizes AS SELECT team, COUNT(*) AS n FROM member GROUP BY team;
CREATE VIEW first_two AS SELECT * FROM member ORDER BY id LIMIT 2;
CREATE VIEW sides AS SELECT DISTINCT team FROM member;

UPDATE adult SET years = years + 1;
#> affected 2
UPDATE red_adult SET years = months DIV 6;
#> affected 1
UPDATE red_adult SET months = 1;
#> error 1348
UPDATE adult SET age = 1;
#> error 1054
INSERT INTO adult VALUES (5, 4, 2);
#> affected 1, insert id 4
INSERT INTO adult (side) SELECT id FROM team WHERE id = 2;
#> affected 1, insert id 5
INSERT INTO adult VALUES (7, 1, 1) ON DUPLICATE KEY UPDATE years = years + VALUES(years);
#> affected 2, insert id 1
REPLACE INTO adult VALUES (60, 3, 2);
#> affected 2, insert id 3
INSERT INTO red_adult (nr) VALUES (9);
#> error 1471
SELECT * FROM member ORDER BY id;
#> id: int, team: int, age: int
#> | 1 | 1 | 22 |
#> | 2 | 1 | 82 |
#> | 3 | 2 | 60 |
#> | 4 | 2 | 5 |
#> | 5 | 2 | 30 |
DELETE FROM adult WHERE side = 2 ORDER BY nr LIMIT 1;
#> affected 1
UPDATE adult a JOIN team t ON t.id = a.side SET a.years = 20, t.name = 'navy' WHERE t.id = 2;
#> affected 2
SELECT * FROM roster ORDER BY id;
#> id: int, age: int, name: varchar
#> | 1 | 22 | red |
#> | 2 | 82 | red |
#> | 4 | 5 | navy |
#> | 5 | 20 | navy |

-- Through a join, one table at a time, and each of its rows once.
UPDATE roster SET name = CONCAT(name, '!');
#> affected 2
UPDATE roster SET age = 0, name = '';
#> error 1393
INSERT INTO roster (id, age) VALUES (20, 20);
#> affected 1, insert id 20
INSERT INTO roster (id, name) VALUES (21, 'x');
#> error 1393
INSERT INTO roster VALUES (22, 1, 'x');
#> error 1394
DELETE FROM roster;
#> error 1395
SELECT * FROM team ORDER BY id;
#> id: int, name: varchar
#> | 1 | red! |
#> | 2 | navy! |

UPDATE sizes SET team = 1;
#> error 1288
DELETE FROM first_two;
#> error 1288
INSERT INTO sides VALUES (1);
#> error 1471
DELETE FROM red_adult;
#> affected 2
SELECT * FROM member ORDER BY id;
#> id: int, team: int, age: int
#> | 4 | 2 | 5 |
#> | 5 | 2 | 20 |
#> | 20 | NULL | 20 |
