-- Joins, and the columns that they leave in scope.
CREATE TABLE l (x INT NOT NULL, k INT, j INT);
CREATE TABLE r (j INT, y INT NOT NULL, k BIGINT);
CREATE TABLE s (k INT PRIMARY KEY, z VARCHAR(5) NOT NULL);
INSERT INTO l VALUES (1, 1, 1), (2, 2, 2), (3, NULL, 3), (4, 2, 9);
INSERT INTO r VALUES (1, 10, 1), (2, 20, 2), (5, 50, 5), (3, 30, NULL);
INSERT INTO s VALUES (1, 'one'), (5, 'five');

SELECT x, y FROM l JOIN r ON l.k = r.k ORDER BY x, y;
SELECT x, y FROM l LEFT JOIN r ON l.k = r.k AND y > 10 ORDER BY x, y;
SELECT x, y FROM l RIGHT JOIN r ON l.k = r.k ORDER BY y, x;
SELECT x FROM l LEFT JOIN r ON l.k = r.k WHERE y IS NULL;
SELECT x, y + 1, y IS NULL, COALESCE(y, -1) FROM l LEFT JOIN r ON FALSE ORDER BY x;
SELECT COUNT(*) FROM l CROSS JOIN r STRAIGHT_JOIN s;
SELECT x, y FROM l JOIN r ON l.k <=> r.k ORDER BY x, y;

-- USING and NATURAL list the shared columns first, and once.
SELECT * FROM l JOIN r USING (k) ORDER BY x;
SELECT * FROM l JOIN r USING (j, k) ORDER BY x;
SELECT * FROM l NATURAL JOIN r ORDER BY x;
SELECT * FROM l NATURAL LEFT JOIN r ORDER BY x;
SELECT * FROM l NATURAL RIGHT JOIN r ORDER BY y;
SELECT * FROM l RIGHT JOIN r USING (k) ORDER BY y, x;
SELECT k, l.k, r.k FROM l RIGHT JOIN r USING (k) ORDER BY y, x;
SELECT l.*, r.* FROM l JOIN r USING (k) ORDER BY x;
SELECT * FROM l JOIN r USING (k) LEFT JOIN s USING (k) ORDER BY x;
SELECT j FROM l JOIN r USING (k);
SELECT * FROM l JOIN r USING (x);
SELECT * FROM l JOIN r ON TRUE JOIN s USING (k);

-- Nesting, and what ON can see.
SELECT x, y, z FROM l LEFT JOIN (r JOIN s ON r.k = s.k) ON l.k = r.k ORDER BY x;
SELECT x, y, z FROM l LEFT JOIN (r, s) ON l.k = r.k AND r.k = s.k ORDER BY x;
SELECT x, y, z FROM l RIGHT JOIN r ON l.k = r.k RIGHT JOIN s ON r.k = s.k ORDER BY z;
SELECT x FROM l, r JOIN s ON l.k = s.k;
SELECT a.x, b.x FROM l a JOIN l b ON a.k = b.k AND a.x < b.x;

-- Derived tables.
SELECT x, one FROM l LEFT JOIN (SELECT k, 1 AS one FROM s) d USING (k) ORDER BY x;
SELECT * FROM (SELECT x, x FROM l) d (p, q) ORDER BY q DESC LIMIT 2;
SELECT * FROM (SELECT x FROM l ORDER BY x DESC LIMIT 2) d WHERE x < 4;
SELECT * FROM (SELECT x, x FROM l) d;
SELECT * FROM (SELECT x FROM l) d (p, q);
SELECT * FROM l, (SELECT l.x) d;
SELECT x, n FROM l, LATERAL (SELECT COUNT(*) AS n FROM r WHERE r.j <= l.j) d ORDER BY x;
SELECT x, y FROM l LEFT JOIN LATERAL (SELECT y FROM r WHERE r.k > l.k ORDER BY y LIMIT 1) d ON TRUE ORDER BY x;
SELECT x, twice, more FROM l, LATERAL (SELECT x * 2 AS twice) a, LATERAL (SELECT twice + x AS more) b ORDER BY x;
SELECT * FROM l RIGHT JOIN LATERAL (SELECT x) d ON TRUE;
