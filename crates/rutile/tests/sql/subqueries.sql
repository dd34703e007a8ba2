-- Subqueries in every clause, and comparisons of rows.
CREATE TABLE t (a INT PRIMARY KEY, b INT);
CREATE TABLE u (c INT, d INT, s VARCHAR(5));
INSERT INTO t VALUES (1, 10), (2, 20), (3, NULL), (4, 20);
#> affected 4
INSERT INTO u VALUES (1, 10, '1'), (2, 21, '2.0'), (2, NULL, '7'), (5, 50, '4');
#> affected 4

SELECT a, (SELECT MAX(d) FROM u WHERE c = a) AS m FROM t ORDER BY a;
#> a: int, m: int
#> | 1 | 10 |
#> | 2 | 21 |
#> | 3 | NULL |
#> | 4 | NULL |
SELECT a, (SELECT COUNT(*) FROM u WHERE c = a) AS n FROM t ORDER BY n, a;
#> a: int, n: bigint
#> | 3 | 0 |
#> | 4 | 0 |
#> | 1 | 1 |
#> | 2 | 2 |
SELECT a, (SELECT a) AS same, (SELECT (SELECT b + 1)) AS deep FROM t ORDER BY a;
#> a: int, same: int, deep: bigint
#> | 1 | 1 | 11 |
#> | 2 | 2 | 21 |
#> | 3 | 3 | NULL |
#> | 4 | 4 | 21 |
SELECT (SELECT d FROM u WHERE c = 9) AS missing;
#> missing: int
#> | NULL |
SELECT (SELECT d FROM u);
#> error 1242
SELECT (SELECT c, d FROM u LIMIT 1);
#> error 1241
SELECT a FROM t WHERE EXISTS (SELECT * FROM u WHERE c = a) ORDER BY a;
#> a: int
#> | 1 |
#> | 2 |
SELECT a FROM t WHERE NOT EXISTS (SELECT 1 FROM u WHERE c = a) ORDER BY a;
#> a: int
#> | 3 |
#> | 4 |
SELECT a FROM t ORDER BY (SELECT COUNT(*) FROM u WHERE c >= a), a;
#> a: int
#> | 3 |
#> | 4 |
#> | 2 |
#> | 1 |
SELECT a, c FROM t JOIN u ON d = (SELECT MIN(b) FROM t i WHERE i.a >= t.a);
#> a: int, c: int
#> | 1 | 1 |
SELECT a, (SELECT x FROM (SELECT t.a * 2 AS x) d) AS twice FROM t ORDER BY a;
#> a: int, twice: bigint
#> | 1 | 2 |
#> | 2 | 4 |
#> | 3 | 6 |
#> | 4 | 8 |

-- IN, ANY and ALL are NULL when they cannot tell.
SELECT a, b IN (SELECT d FROM u) AS i, b NOT IN (SELECT d FROM u WHERE d > 0) AS n FROM t ORDER BY a;
#> a: int, i: bigint, n: bigint
#> | 1 | 1 | 0 |
#> | 2 | NULL | 1 |
#> | 3 | NULL | NULL |
#> | 4 | NULL | 1 |
SELECT a, b IN (SELECT d FROM u WHERE FALSE) AS i, b > ALL (SELECT d FROM u WHERE FALSE) AS g FROM t ORDER BY a;
#> a: int, i: bigint, g: bigint
#> | 1 | 0 | 1 |
#> | 2 | 0 | 1 |
#> | 3 | 0 | 1 |
#> | 4 | 0 | 1 |
SELECT a, a > ANY (SELECT c FROM u) AS g, b <= ALL (SELECT d FROM u) AS l, a <> ALL (SELECT c FROM u) AS n FROM t ORDER BY a;
#> a: int, g: bigint, l: bigint, n: bigint
#> | 1 | 0 | NULL | 0 |
#> | 2 | 1 | 0 | 0 |
#> | 3 | 1 | NULL | 1 |
#> | 4 | 1 | 0 | 1 |
SELECT a FROM t WHERE a IN (SELECT s FROM u) ORDER BY a;
#> a: int
#> | 1 |
#> | 2 |
#> | 4 |
SELECT a FROM t WHERE a IN (SELECT c FROM u UNION SELECT 4) ORDER BY a;
#> a: int
#> | 1 |
#> | 2 |
#> | 4 |
SELECT a FROM t WHERE a IN (SELECT c, d FROM u);
#> error 1241

-- A subquery that an operator needs twice.
SELECT a FROM t WHERE (SELECT MAX(d) FROM u WHERE c = a) BETWEEN 5 AND 15;
#> a: int
#> | 1 |
SELECT a, CASE (SELECT COUNT(*) FROM u WHERE c = a) WHEN 1 THEN 'one' WHEN 2 THEN 'two' END AS n FROM t ORDER BY a;
#> a: int, n: varchar
#> | 1 | one |
#> | 2 | two |
#> | 3 | NULL |
#> | 4 | NULL |
SELECT (SELECT COUNT(*) FROM u WHERE c = a) AS n, COUNT(*) FROM t GROUP BY n ORDER BY n;
#> n: bigint, COUNT(*): bigint
#> | 0 | 2 |
#> | 1 | 1 |
#> | 2 | 1 |

-- Rows.
SELECT (1, 2) = (1, 2), (1, NULL) = (1, 2), (1, NULL) = (2, 2), (1, NULL) <=> (1, NULL), (1, NULL) <> (2, 2);
#> (1, 2) = (1, 2): bigint, (1, NULL) = (1, 2): bigint, (1, NULL) = (2, 2): bigint, (1, NULL) <=> (1, NULL): bigint, (1, NULL) <> (2, 2): bigint
#> | 1 | NULL | 0 | 1 | 1 |
SELECT (1, 2) < (1, 3), (1, NULL) < (2, 0), (NULL, 1) < (2, 2), (1, 2, 3) >= (1, 2, 3), (1, (2, 3)) > (1, (2, 2));
#> (1, 2) < (1, 3): bigint, (1, NULL) < (2, 0): bigint, (NULL, 1) < (2, 2): bigint, (1, 2, 3) >= (1, 2, 3): bigint, (1, (2, 3)) > (1, (2, 2)): bigint
#> | 1 | 1 | NULL | 1 | 1 |
SELECT a FROM t WHERE (b, a) > (20, 2);
#> a: int
#> | 4 |
SELECT a, (a, b) IN ((1, 10), (3, 30)) AS i FROM t ORDER BY a;
#> a: int, i: bigint
#> | 1 | 1 |
#> | 2 | 0 |
#> | 3 | NULL |
#> | 4 | 0 |
SELECT a, (a, b) IN (SELECT c, d FROM u) AS i, (a, b) NOT IN (SELECT c, d FROM u) AS n FROM t ORDER BY a;
#> a: int, i: bigint, n: bigint
#> | 1 | 1 | 0 |
#> | 2 | NULL | NULL |
#> | 3 | 0 | 1 |
#> | 4 | 0 | 1 |
SELECT a FROM t WHERE (a, b) = (SELECT c, d FROM u ORDER BY c LIMIT 1);
#> a: int
#> | 1 |
SELECT (1, 2) = (SELECT c, d FROM u WHERE FALSE) AS e, (SELECT 1, 2) < (SELECT 1, 3) AS l;
#> e: bigint, l: bigint
#> | NULL | 1 |
SELECT (1, 2) = (SELECT c, d FROM u);
#> error 1242
SELECT (1, 2) = (1, 2, 3);
#> error 1241
SELECT (1, 2) + 1;
#> error 1241
SELECT 1 IN ((1, 2));
#> error 1241
SELECT (1, 2) > ANY (SELECT c, d FROM u);
#> error 1241

-- An aggregate belongs to the innermost query whose columns it reads.
SELECT (SELECT MAX(t.a)) AS m FROM t;
#> m: int
#> | 4 |
SELECT b, (SELECT COUNT(*) FROM u WHERE c <= MAX(t.a)) AS n FROM t GROUP BY b ORDER BY b;
#> b: int, n: bigint
#> | NULL | 3 |
#> | 10 | 1 |
#> | 20 | 3 |
SELECT a, (SELECT SUM(c + t.a) FROM u) AS total FROM t ORDER BY a;
#> a: int, total: decimal
#> | 1 | 14 |
#> | 2 | 18 |
#> | 3 | 22 |
#> | 4 | 26 |
SELECT b FROM t GROUP BY b HAVING EXISTS (SELECT 1 FROM u WHERE c = COUNT(t.a) AND d > t.b) ORDER BY b;
#> b: int
#> | 20 |
SELECT SUM((SELECT COUNT(*) FROM u WHERE c = a)) AS total FROM t;
#> total: decimal
#> | 3 |
SELECT a, (SELECT MAX(t.b)) FROM t;
#> error 1140
SELECT a FROM t WHERE EXISTS (SELECT 1 FROM u WHERE c = MAX(t.a));
#> error 1111
SELECT b, (SELECT MIN(c) FROM u WHERE c = COUNT(*)) AS m FROM t GROUP BY b ORDER BY b;
#> b: int, m: int
#> | NULL | 1 |
#> | 10 | 1 |
#> | 20 | 2 |
SELECT 1 FROM t HAVING (SELECT a) = 1;
#> 1: bigint
#> | 1 |
SET sql_mode = 'ANSI';
SELECT a FROM t WHERE (SELECT COUNT(t.b) FROM u) > 0;
#> error 1111
