-- Subqueries in every clause, and comparisons of rows.
CREATE TABLE t (a INT PRIMARY KEY, b INT);
CREATE TABLE u (c INT, d INT, s VARCHAR(5));
INSERT INTO t VALUES (1, 10), (2, 20), (3, NULL), (4, 20);
INSERT INTO u VALUES (1, 10, '1'), (2, 21, '2.0'), (2, NULL, '7'), (5, 50, '4');

SELECT a, (SELECT MAX(d) FROM u WHERE c = a) AS m FROM t ORDER BY a;
SELECT a, (SELECT COUNT(*) FROM u WHERE c = a) AS n FROM t ORDER BY n, a;
SELECT a, (SELECT a) AS same, (SELECT (SELECT b + 1)) AS deep FROM t ORDER BY a;
SELECT (SELECT d FROM u WHERE c = 9) AS missing;
SELECT (SELECT d FROM u);
SELECT (SELECT c, d FROM u LIMIT 1);
SELECT a FROM t WHERE EXISTS (SELECT * FROM u WHERE c = a) ORDER BY a;
SELECT a FROM t WHERE NOT EXISTS (SELECT 1 FROM u WHERE c = a) ORDER BY a;
SELECT a FROM t ORDER BY (SELECT COUNT(*) FROM u WHERE c >= a), a;
SELECT a, c FROM t JOIN u ON d = (SELECT MIN(b) FROM t i WHERE i.a >= t.a);
SELECT a, (SELECT x FROM (SELECT t.a * 2 AS x) d) AS twice FROM t ORDER BY a;

-- IN, ANY and ALL are NULL when they cannot tell.
SELECT a, b IN (SELECT d FROM u) AS i, b NOT IN (SELECT d FROM u WHERE d > 0) AS n FROM t ORDER BY a;
SELECT a, b IN (SELECT d FROM u WHERE FALSE) AS i, b > ALL (SELECT d FROM u WHERE FALSE) AS g FROM t ORDER BY a;
SELECT a, a > ANY (SELECT c FROM u) AS g, b <= ALL (SELECT d FROM u) AS l, a <> ALL (SELECT c FROM u) AS n FROM t ORDER BY a;
SELECT a FROM t WHERE a IN (SELECT s FROM u) ORDER BY a;
SELECT a FROM t WHERE a IN (SELECT c FROM u UNION SELECT 4) ORDER BY a;
SELECT a FROM t WHERE a IN (SELECT c, d FROM u);

-- A subquery that an operator needs twice.
SELECT a FROM t WHERE (SELECT MAX(d) FROM u WHERE c = a) BETWEEN 5 AND 15;
SELECT a, CASE (SELECT COUNT(*) FROM u WHERE c = a) WHEN 1 THEN 'one' WHEN 2 THEN 'two' END AS n FROM t ORDER BY a;
SELECT (SELECT COUNT(*) FROM u WHERE c = a) AS n, COUNT(*) FROM t GROUP BY n ORDER BY n;

-- Rows.
SELECT (1, 2) = (1, 2), (1, NULL) = (1, 2), (1, NULL) = (2, 2), (1, NULL) <=> (1, NULL), (1, NULL) <> (2, 2);
SELECT (1, 2) < (1, 3), (1, NULL) < (2, 0), (NULL, 1) < (2, 2), (1, 2, 3) >= (1, 2, 3), (1, (2, 3)) > (1, (2, 2));
SELECT a FROM t WHERE (b, a) > (20, 2);
SELECT a, (a, b) IN ((1, 10), (3, 30)) AS i FROM t ORDER BY a;
SELECT a, (a, b) IN (SELECT c, d FROM u) AS i, (a, b) NOT IN (SELECT c, d FROM u) AS n FROM t ORDER BY a;
SELECT a FROM t WHERE (a, b) = (SELECT c, d FROM u ORDER BY c LIMIT 1);
SELECT (1, 2) = (SELECT c, d FROM u WHERE FALSE) AS e, (SELECT 1, 2) < (SELECT 1, 3) AS l;
SELECT (1, 2) = (SELECT c, d FROM u);
SELECT (1, 2) = (1, 2, 3);
SELECT (1, 2) + 1;
SELECT 1 IN ((1, 2));
SELECT (1, 2) > ANY (SELECT c, d FROM u);

-- An aggregate belongs to the innermost query whose columns it reads.
SELECT (SELECT MAX(t.a)) AS m FROM t;
SELECT b, (SELECT COUNT(*) FROM u WHERE c <= MAX(t.a)) AS n FROM t GROUP BY b ORDER BY b;
SELECT a, (SELECT SUM(c + t.a) FROM u) AS total FROM t ORDER BY a;
SELECT b FROM t GROUP BY b HAVING EXISTS (SELECT 1 FROM u WHERE c = COUNT(t.a) AND d > t.b) ORDER BY b;
SELECT SUM((SELECT COUNT(*) FROM u WHERE c = a)) AS total FROM t;
SELECT a, (SELECT MAX(t.b)) FROM t;
SELECT a FROM t WHERE EXISTS (SELECT 1 FROM u WHERE c = MAX(t.a));
SELECT b, (SELECT MIN(c) FROM u WHERE c = COUNT(*)) AS m FROM t GROUP BY b ORDER BY b;
SELECT 1 FROM t HAVING (SELECT a) = 1;
SET sql_mode = 'ANSI';
SELECT a FROM t WHERE (SELECT COUNT(t.b) FROM u) > 0;
