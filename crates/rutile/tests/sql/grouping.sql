-- GROUP BY, HAVING, DISTINCT and ONLY_FULL_GROUP_BY.
CREATE TABLE team (id INT PRIMARY KEY, code CHAR(2) NOT NULL UNIQUE, tag INT UNIQUE, name VARCHAR(10));
CREATE TABLE player (id INT PRIMARY KEY, team INT, score INT NOT NULL, size ENUM('small', 'large'));
INSERT INTO team VALUES (1, 'aa', 1, 'Red'), (2, 'bb', NULL, 'RED'), (3, 'cc', NULL, 'Blue');
INSERT INTO player VALUES (1, 1, 5, 'large'), (2, 1, 7, 'small'), (3, 2, 7, 'small'), (4, NULL, 1, 'large');

SELECT team, COUNT(*), SUM(score) + 1, MAX(score) - MIN(score) FROM player GROUP BY team ORDER BY team;
SELECT COUNT(*), SUM(score), 1 FROM player WHERE FALSE;
SELECT score % 2, COUNT(*) FROM player GROUP BY score % 2;
SELECT score + 1 AS s, COUNT(*) AS n FROM player GROUP BY s HAVING n < 2 ORDER BY s DESC;
SELECT team, AVG(score) FROM player GROUP BY 1 ORDER BY 2, 1;
SELECT team FROM player GROUP BY team HAVING SUM(score) > 1 ORDER BY MAX(id) DESC;
SELECT COUNT(*) FROM player GROUP BY team HAVING team = 1;
SELECT score * 2 AS s FROM player GROUP BY score HAVING SUM(s) > 10;
SELECT size, COUNT(DISTINCT team) FROM player GROUP BY size ORDER BY size;
SELECT CAST(GROUP_CONCAT(score, '-', id ORDER BY 1 DESC, id SEPARATOR ' ') AS CHAR(20)) AS list FROM player;
SELECT 1 FROM player HAVING COUNT(*) = 4;
-- A column wins over an alias of the same name.
SELECT COUNT(*) AS team FROM player GROUP BY team HAVING team = 1;

-- Aggregates out of place.
SELECT id FROM player WHERE COUNT(*) > 1;
SELECT SUM(MAX(score)) FROM player;
SELECT COUNT(*) AS n FROM player GROUP BY n;
SELECT COUNT(*) FROM player GROUP BY 1;
SELECT team FROM player GROUP BY SUM(score);
SELECT COUNT(*) AS n FROM player HAVING SUM(n) > 1;
SELECT id FROM player ORDER BY COUNT(*);

-- A bare column must have one value in each group.
SELECT score FROM player GROUP BY team;
SELECT team FROM player GROUP BY team ORDER BY score;
SELECT team FROM player GROUP BY team HAVING score > 1;
SELECT team, COUNT(*) FROM player;
SELECT team, (SELECT name FROM team WHERE team.id = score) FROM player GROUP BY team;
SELECT COUNT(*) FROM player ORDER BY score;
SELECT name FROM team GROUP BY id ORDER BY id;
SELECT name FROM team GROUP BY code ORDER BY code;
SELECT name FROM team GROUP BY tag;
SELECT name, COUNT(*) FROM team WHERE id = 1;
SELECT name, COUNT(*), id IS NULL FROM team WHERE id = 9;
SELECT name, COUNT(*) FROM team WHERE id = 1 OR id = 2;
SELECT name, SUM(score) FROM player JOIN team ON team.id = team GROUP BY team ORDER BY team;
SELECT name, SUM(score) FROM player LEFT JOIN team ON team.id = team GROUP BY team ORDER BY team;
SELECT name FROM player LEFT JOIN team ON team.id = team AND score > 5 GROUP BY team;
SELECT score FROM player LEFT JOIN team ON team.id = player.id GROUP BY team.id;
SELECT n FROM (SELECT team, COUNT(*) AS n FROM player GROUP BY team) d GROUP BY team ORDER BY team;
SELECT twice FROM (SELECT score, score * 2 AS twice FROM player) d GROUP BY score ORDER BY score;
SELECT score, ANY_VALUE(score + id - id) AS same FROM player GROUP BY score ORDER BY score;

-- DISTINCT.
SELECT DISTINCT score FROM player ORDER BY -score;
SELECT DISTINCT score % 5 AS r FROM player ORDER BY score % 5 DESC LIMIT 2;
SELECT DISTINCT COUNT(*) FROM player GROUP BY team ORDER BY COUNT(*);
SELECT DISTINCT name FROM team ORDER BY name;
SELECT DISTINCT size, 1 FROM player ORDER BY size;
SELECT DISTINCT score FROM player ORDER BY id;
SELECT DISTINCT team FROM player GROUP BY team ORDER BY COUNT(*), team;
SELECT DISTINCT team FROM player GROUP BY team, size ORDER BY COUNT(*);

SET sql_mode = '';
SELECT team, score FROM player WHERE id > 1 GROUP BY team ORDER BY team;
SELECT score, score + 1, COUNT(*) FROM player WHERE FALSE;
SELECT DISTINCT score FROM player ORDER BY id DESC;
