-- GROUP BY, HAVING, DISTINCT and ONLY_FULL_GROUP_BY.
CREATE TABLE team (id INT PRIMARY KEY, code CHAR(2) NOT NULL UNIQUE, tag INT UNIQUE, name VARCHAR(10));
CREATE TABLE player (id INT PRIMARY KEY, team INT, score INT NOT NULL, size ENUM('small', 'large'));
INSERT INTO team VALUES (1, 'aa', 1, 'Red'), (2, 'bb', NULL, 'RED'), (3, 'cc', NULL, 'Blue');
#> affected 3
INSERT INTO player VALUES (1, 1, 5, 'large'), (2, 1, 7, 'small'), (3, 2, 7, 'small'), (4, NULL, 1, 'large');
#> affected 4

SELECT team, COUNT(*), SUM(score) + 1, MAX(score) - MIN(score) FROM player GROUP BY team ORDER BY team;
#> team: int, COUNT(*): bigint, SUM(score) + 1: decimal, MAX(score) - MIN(score): bigint
#> | NULL | 1 | 2 | 0 |
#> | 1 | 2 | 13 | 2 |
#> | 2 | 1 | 8 | 0 |
SELECT COUNT(*), SUM(score), 1 FROM player WHERE FALSE;
#> COUNT(*): bigint, SUM(score): decimal, 1: bigint
#> | 0 | NULL | 1 |
SELECT score % 2, COUNT(*) FROM player GROUP BY score % 2;
#> score % 2: bigint, COUNT(*): bigint
#> | 1 | 4 |
SELECT score + 1 AS s, COUNT(*) AS n FROM player GROUP BY s HAVING n < 2 ORDER BY s DESC;
#> s: bigint, n: bigint
#> | 6 | 1 |
#> | 2 | 1 |
SELECT team, AVG(score) FROM player GROUP BY 1 ORDER BY 2, 1;
#> team: int, AVG(score): decimal
#> | NULL | 1.0000 |
#> | 1 | 6.0000 |
#> | 2 | 7.0000 |
SELECT team FROM player GROUP BY team HAVING SUM(score) > 1 ORDER BY MAX(id) DESC;
#> team: int
#> | 2 |
#> | 1 |
SELECT COUNT(*) FROM player GROUP BY team HAVING team = 1;
#> COUNT(*): bigint
#> | 2 |
SELECT score * 2 AS s FROM player GROUP BY score HAVING SUM(s) > 10;
#> s: bigint
#> | 14 |
SELECT size, COUNT(DISTINCT team) FROM player GROUP BY size ORDER BY size;
#> size: char, COUNT(DISTINCT team): bigint
#> | small | 2 |
#> | large | 1 |
SELECT CAST(GROUP_CONCAT(score, '-', id ORDER BY 1 DESC, id SEPARATOR ' ') AS CHAR(20)) AS list FROM player;
#> list: varchar
#> | 7-2 7-3 5-1 1-4 |
SELECT 1 FROM player HAVING COUNT(*) = 4;
#> 1: bigint
#> | 1 |
-- A column wins over an alias of the same name.
SELECT COUNT(*) AS team FROM player GROUP BY team HAVING team = 1;
#> team: bigint
#> | 2 |

-- Aggregates out of place.
SELECT id FROM player WHERE COUNT(*) > 1;
#> error 1111
SELECT SUM(MAX(score)) FROM player;
#> error 1111
SELECT COUNT(*) AS n FROM player GROUP BY n;
#> error 1056
SELECT COUNT(*) FROM player GROUP BY 1;
#> error 1056
SELECT team FROM player GROUP BY SUM(score);
#> error 1111
SELECT COUNT(*) AS n FROM player HAVING SUM(n) > 1;
#> error 1111
SELECT id FROM player ORDER BY COUNT(*);
#> error 3029

-- A bare column must have one value in each group.
SELECT score FROM player GROUP BY team;
#> error 1055
SELECT team FROM player GROUP BY team ORDER BY score;
#> error 1055
SELECT team FROM player GROUP BY team HAVING score > 1;
#> error 1054
SELECT team, COUNT(*) FROM player;
#> error 1140
SELECT team, (SELECT name FROM team WHERE team.id = score) FROM player GROUP BY team;
#> error 1055
SELECT COUNT(*) FROM player ORDER BY score;
#> COUNT(*): bigint
#> | 4 |
SELECT name FROM team GROUP BY id ORDER BY id;
#> name: varchar
#> | Red |
#> | RED |
#> | Blue |
SELECT name FROM team GROUP BY code ORDER BY code;
#> name: varchar
#> | Red |
#> | RED |
#> | Blue |
SELECT name FROM team GROUP BY tag;
#> error 1055
SELECT name, COUNT(*) FROM team WHERE id = 1;
#> name: varchar, COUNT(*): bigint
#> | Red | 1 |
SELECT name, COUNT(*), id IS NULL FROM team WHERE id = 9;
#> name: varchar, COUNT(*): bigint, id IS NULL: bigint
#> | NULL | 0 | 1 |
SELECT name, COUNT(*) FROM team WHERE id = 1 OR id = 2;
#> error 1140
SELECT name, SUM(score) FROM player JOIN team ON team.id = team GROUP BY team ORDER BY team;
#> name: varchar, SUM(score): decimal
#> | Red | 12 |
#> | RED | 7 |
SELECT name, SUM(score) FROM player LEFT JOIN team ON team.id = team GROUP BY team ORDER BY team;
#> name: varchar, SUM(score): decimal
#> | NULL | 1 |
#> | Red | 12 |
#> | RED | 7 |
SELECT name FROM player LEFT JOIN team ON team.id = team AND score > 5 GROUP BY team;
#> error 1055
SELECT score FROM player LEFT JOIN team ON team.id = player.id GROUP BY team.id;
#> error 1055
SELECT n FROM (SELECT team, COUNT(*) AS n FROM player GROUP BY team) d GROUP BY team ORDER BY team;
#> n: bigint
#> | 1 |
#> | 2 |
#> | 1 |
SELECT twice FROM (SELECT score, score * 2 AS twice FROM player) d GROUP BY score ORDER BY score;
#> twice: bigint
#> | 2 |
#> | 10 |
#> | 14 |
SELECT score, ANY_VALUE(score + id - id) AS same FROM player GROUP BY score ORDER BY score;
#> score: int, same: bigint
#> | 1 | 1 |
#> | 5 | 5 |
#> | 7 | 7 |

-- DISTINCT.
SELECT DISTINCT score FROM player ORDER BY -score;
#> score: int
#> | 7 |
#> | 5 |
#> | 1 |
SELECT DISTINCT score % 5 AS r FROM player ORDER BY score % 5 DESC LIMIT 2;
#> r: bigint
#> | 2 |
#> | 1 |
SELECT DISTINCT COUNT(*) FROM player GROUP BY team ORDER BY COUNT(*);
#> COUNT(*): bigint
#> | 1 |
#> | 2 |
SELECT DISTINCT name FROM team ORDER BY name;
#> name: varchar
#> | Blue |
#> | Red |
SELECT DISTINCT size, 1 FROM player ORDER BY size;
#> size: char, 1: bigint
#> | small | 1 |
#> | large | 1 |
SELECT DISTINCT score FROM player ORDER BY id;
#> error 3065
SELECT DISTINCT team FROM player GROUP BY team ORDER BY COUNT(*), team;
#> team: int
#> | NULL |
#> | 2 |
#> | 1 |
SELECT DISTINCT team FROM player GROUP BY team, size ORDER BY COUNT(*);
#> error 3066

SET sql_mode = '';
SELECT team, score FROM player WHERE id > 1 GROUP BY team ORDER BY team;
#> team: int, score: int
#> | NULL | 1 |
#> | 1 | 7 |
#> | 2 | 7 |
SELECT score, score + 1, COUNT(*) FROM player WHERE FALSE;
#> score: int, score + 1: bigint, COUNT(*): bigint
#> | NULL | NULL | 0 |
SELECT DISTINCT score FROM player ORDER BY id DESC;
#> score: int
#> | 1 |
#> | 7 |
#> | 5 |
