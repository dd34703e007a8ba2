-- Joins, and the columns that they leave in scope.
CREATE TABLE l (x INT NOT NULL, k INT, j INT);
CREATE TABLE r (j INT, y INT NOT NULL, k BIGINT);
CREATE TABLE s (k INT PRIMARY KEY, z VARCHAR(5) NOT NULL);
INSERT INTO l VALUES (1, 1, 1), (2, 2, 2), (3, NULL, 3), (4, 2, 9);
#> affected 4
INSERT INTO r VALUES (1, 10, 1), (2, 20, 2), (5, 50, 5), (3, 30, NULL);
#> affected 4
INSERT INTO s VALUES (1, 'one'), (5, 'five');
#> affected 2

SELECT x, y FROM l JOIN r ON l.k = r.k ORDER BY x, y;
#> x: int, y: int
#> | 1 | 10 |
#> | 2 | 20 |
#> | 4 | 20 |
SELECT x, y FROM l LEFT JOIN r ON l.k = r.k AND y > 10 ORDER BY x, y;
#> x: int, y: int
#> | 1 | NULL |
#> | 2 | 20 |
#> | 3 | NULL |
#> | 4 | 20 |
SELECT x, y FROM l RIGHT JOIN r ON l.k = r.k ORDER BY y, x;
#> x: int, y: int
#> | 1 | 10 |
#> | 2 | 20 |
#> | 4 | 20 |
#> | NULL | 30 |
#> | NULL | 50 |
SELECT x FROM l LEFT JOIN r ON l.k = r.k WHERE y IS NULL;
#> x: int
#> | 3 |
SELECT x, y + 1, y IS NULL, COALESCE(y, -1) FROM l LEFT JOIN r ON FALSE ORDER BY x;
#> x: int, y + 1: bigint, y IS NULL: bigint, COALESCE(y, -1): bigint
#> | 1 | NULL | 1 | -1 |
#> | 2 | NULL | 1 | -1 |
#> | 3 | NULL | 1 | -1 |
#> | 4 | NULL | 1 | -1 |
SELECT COUNT(*) FROM l CROSS JOIN r STRAIGHT_JOIN s;
#> COUNT(*): bigint
#> | 32 |
SELECT x, y FROM l JOIN r ON l.k <=> r.k ORDER BY x, y;
#> x: int, y: int
#> | 1 | 10 |
#> | 2 | 20 |
#> | 3 | 30 |
#> | 4 | 20 |

-- USING and NATURAL list the shared columns first, and once.
SELECT * FROM l JOIN r USING (k) ORDER BY x;
#> k: int, x: int, j: int, j: int, y: int
#> | 1 | 1 | 1 | 1 | 10 |
#> | 2 | 2 | 2 | 2 | 20 |
#> | 2 | 4 | 9 | 2 | 20 |
SELECT * FROM l JOIN r USING (j, k) ORDER BY x;
#> k: int, j: int, x: int, y: int
#> | 1 | 1 | 1 | 10 |
#> | 2 | 2 | 2 | 20 |
SELECT * FROM l NATURAL JOIN r ORDER BY x;
#> k: int, j: int, x: int, y: int
#> | 1 | 1 | 1 | 10 |
#> | 2 | 2 | 2 | 20 |
SELECT * FROM l NATURAL LEFT JOIN r ORDER BY x;
#> k: int, j: int, x: int, y: int
#> | 1 | 1 | 1 | 10 |
#> | 2 | 2 | 2 | 20 |
#> | NULL | 3 | 3 | NULL |
#> | 2 | 9 | 4 | NULL |
SELECT * FROM l NATURAL RIGHT JOIN r ORDER BY y;
#> j: int, k: bigint, y: int, x: int
#> | 1 | 1 | 10 | 1 |
#> | 2 | 2 | 20 | 2 |
#> | 3 | NULL | 30 | NULL |
#> | 5 | 5 | 50 | NULL |
SELECT * FROM l RIGHT JOIN r USING (k) ORDER BY y, x;
#> k: bigint, j: int, y: int, x: int, j: int
#> | 1 | 1 | 10 | 1 | 1 |
#> | 2 | 2 | 20 | 2 | 2 |
#> | 2 | 2 | 20 | 4 | 9 |
#> | NULL | 3 | 30 | NULL | NULL |
#> | 5 | 5 | 50 | NULL | NULL |
SELECT k, l.k, r.k FROM l RIGHT JOIN r USING (k) ORDER BY y, x;
#> k: bigint, k: int, k: bigint
#> | 1 | 1 | 1 |
#> | 2 | 2 | 2 |
#> | 2 | 2 | 2 |
#> | NULL | NULL | NULL |
#> | 5 | NULL | 5 |
SELECT l.*, r.* FROM l JOIN r USING (k) ORDER BY x;
#> x: int, k: int, j: int, j: int, y: int, k: bigint
#> | 1 | 1 | 1 | 1 | 10 | 1 |
#> | 2 | 2 | 2 | 2 | 20 | 2 |
#> | 4 | 2 | 9 | 2 | 20 | 2 |
SELECT * FROM l JOIN r USING (k) LEFT JOIN s USING (k) ORDER BY x;
#> k: int, x: int, j: int, j: int, y: int, z: varchar
#> | 1 | 1 | 1 | 1 | 10 | one |
#> | 2 | 2 | 2 | 2 | 20 | NULL |
#> | 2 | 4 | 9 | 2 | 20 | NULL |
SELECT j FROM l JOIN r USING (k);
#> error 1052
SELECT * FROM l JOIN r USING (x);
#> error 1054
SELECT * FROM l JOIN r ON TRUE JOIN s USING (k);
#> error 1052

-- Nesting, and what ON can see.
SELECT x, y, z FROM l LEFT JOIN (r JOIN s ON r.k = s.k) ON l.k = r.k ORDER BY x;
#> x: int, y: int, z: varchar
#> | 1 | 10 | one |
#> | 2 | NULL | NULL |
#> | 3 | NULL | NULL |
#> | 4 | NULL | NULL |
SELECT x, y, z FROM l LEFT JOIN (r, s) ON l.k = r.k AND r.k = s.k ORDER BY x;
#> x: int, y: int, z: varchar
#> | 1 | 10 | one |
#> | 2 | NULL | NULL |
#> | 3 | NULL | NULL |
#> | 4 | NULL | NULL |
SELECT x, y, z FROM l RIGHT JOIN r ON l.k = r.k RIGHT JOIN s ON r.k = s.k ORDER BY z;
#> x: int, y: int, z: varchar
#> | NULL | 50 | five |
#> | 1 | 10 | one |
SELECT x FROM l, r JOIN s ON l.k = s.k;
#> error 1054
SELECT a.x, b.x FROM l a JOIN l b ON a.k = b.k AND a.x < b.x;
#> x: int, x: int
#> | 2 | 4 |

-- Derived tables.
SELECT x, one FROM l LEFT JOIN (SELECT k, 1 AS one FROM s) d USING (k) ORDER BY x;
#> x: int, one: bigint
#> | 1 | 1 |
#> | 2 | NULL |
#> | 3 | NULL |
#> | 4 | NULL |
SELECT * FROM (SELECT x, x FROM l) d (p, q) ORDER BY q DESC LIMIT 2;
#> p: int, q: int
#> | 4 | 4 |
#> | 3 | 3 |
SELECT * FROM (SELECT x FROM l ORDER BY x DESC LIMIT 2) d WHERE x < 4;
#> x: int
#> | 3 |
SELECT * FROM (SELECT x, x FROM l) d;
#> error 1060
SELECT * FROM (SELECT x FROM l) d (p, q);
#> error 1353
SELECT * FROM l, (SELECT l.x) d;
#> error 1109
SELECT x, n FROM l, LATERAL (SELECT COUNT(*) AS n FROM r WHERE r.j <= l.j) d ORDER BY x;
#> x: int, n: bigint
#> | 1 | 1 |
#> | 2 | 2 |
#> | 3 | 3 |
#> | 4 | 4 |
SELECT x, y FROM l LEFT JOIN LATERAL (SELECT y FROM r WHERE r.k > l.k ORDER BY y LIMIT 1) d ON TRUE ORDER BY x;
#> x: int, y: int
#> | 1 | 20 |
#> | 2 | 50 |
#> | 3 | NULL |
#> | 4 | 50 |
SELECT x, twice, more FROM l, LATERAL (SELECT x * 2 AS twice) a, LATERAL (SELECT twice + x AS more) b ORDER BY x;
#> x: int, twice: bigint, more: bigint
#> | 1 | 2 | 3 |
#> | 2 | 4 | 6 |
#> | 3 | 6 | 9 |
#> | 4 | 8 | 12 |
SELECT * FROM l RIGHT JOIN LATERAL (SELECT x) d ON TRUE;
#> error 1054
