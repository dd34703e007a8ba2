-- Views and common table expressions.
CREATE TABLE t (a INT PRIMARY KEY, b INT);
INSERT INTO t VALUES (1, 10), (2, 20), (3, 20);
CREATE VIEW everything AS SELECT * FROM t;
CREATE VIEW totals (b, n) AS SELECT b, COUNT(*) FROM t GROUP BY b;
CREATE VIEW large AS SELECT a, n + 1 AS more FROM everything JOIN totals USING (b) WHERE b > 10;

SELECT * FROM totals ORDER BY b;
SELECT * FROM large WHERE a > 2;
SELECT x.a, y.a FROM everything x JOIN everything y ON x.b = y.b AND x.a < y.a;
SELECT a, more FROM t LEFT JOIN large USING (a) ORDER BY a;
SELECT b FROM everything GROUP BY a ORDER BY a;
SELECT test.totals.n FROM totals ORDER BY 1;
-- A view sees nothing of the query that uses it.
WITH t AS (SELECT 9 AS a, 9 AS b) SELECT COUNT(*) FROM everything;

WITH c AS (SELECT a FROM t WHERE a > 1) SELECT * FROM c x, c y WHERE x.a < y.a;
WITH c (n) AS (SELECT MIN(a) FROM t), d AS (SELECT n + 1 AS m FROM c) SELECT * FROM c, d;
WITH t AS (SELECT a * 2 AS a FROM t) SELECT * FROM t ORDER BY a;
WITH t AS (SELECT 1) SELECT COUNT(*) FROM test.t;
WITH c AS (SELECT 'outer' AS n) SELECT n, (WITH c AS (SELECT 'inner' AS n) SELECT n FROM c) AS nested FROM c;
SELECT a, (WITH c AS (SELECT t.b AS n) SELECT (SELECT n FROM c) FROM t LIMIT 1) AS b FROM t ORDER BY a;
WITH RECURSIVE c AS (SELECT 'x' AS n) SELECT n FROM c UNION ALL SELECT n FROM c;
WITH unused AS (SELECT nope) SELECT 1;
WITH c AS (SELECT 1), c AS (SELECT 2) SELECT * FROM c;
WITH c AS (SELECT * FROM d), d AS (SELECT 1) SELECT * FROM c;
WITH c (x, y) AS (SELECT 1) SELECT * FROM c;

-- A view keeps its columns when its table changes.
ALTER TABLE t ADD COLUMN c INT FIRST;
SELECT * FROM everything ORDER BY a;
ALTER TABLE t DROP COLUMN b;
SELECT * FROM everything;
DROP TABLE t;
SELECT * FROM large;
