-- Recursive common table expressions.
CREATE TABLE node (id INT PRIMARY KEY, parent INT, name VARCHAR(5), KEY (parent));
INSERT INTO node VALUES (1, NULL, 'root'), (2, 1, 'usr'), (3, 1, 'etc'), (4, 2, 'bin'), (5, 6, 'ping'), (6, 5, 'pong');
#> affected 6

WITH RECURSIVE c AS (SELECT 1 AS n UNION ALL SELECT n + 1 FROM c WHERE n < 4) SELECT * FROM c;
#> n: bigint
#> | 1 |
#> | 2 |
#> | 3 |
#> | 4 |
WITH RECURSIVE c (n, a, b) AS (SELECT 1, 0, 1 UNION ALL SELECT n + 1, b, a + b FROM c WHERE n < 50) SELECT a FROM c WHERE n > 48;
#> a: bigint
#> | 4807526976 |
#> | 7778742049 |
WITH RECURSIVE t AS (SELECT id, CAST(name AS CHAR(30)) AS path, 0 AS depth FROM node WHERE parent IS NULL UNION ALL SELECT node.id, CONCAT(path, '/', name), depth + 1 FROM t JOIN node ON node.parent = t.id) SELECT * FROM t ORDER BY path;
#> id: int, path: varchar, depth: bigint
#> | 1 | root | 0 |
#> | 3 | root/etc | 1 |
#> | 2 | root/usr | 1 |
#> | 4 | root/usr/bin | 2 |
WITH RECURSIVE c AS (SELECT DATE '2024-02-27' AS day UNION ALL SELECT day + INTERVAL 1 DAY FROM c WHERE day < '2024-03-01') SELECT * FROM c;
#> day: date
#> | 2024-02-27 |
#> | 2024-02-28 |
#> | 2024-02-29 |
#> | 2024-03-01 |
WITH RECURSIVE c AS (SELECT id FROM node WHERE id < 0 UNION ALL SELECT id FROM c) SELECT * FROM c;
#> id: int

-- UNION ends a cycle.
WITH RECURSIVE up AS (SELECT 5 AS id UNION SELECT parent FROM node JOIN up USING (id)) SELECT * FROM up ORDER BY id;
#> id: bigint
#> | 5 |
#> | 6 |
WITH RECURSIVE c AS (SELECT 'a' AS s UNION ALL SELECT 'a' UNION SELECT UPPER(s) FROM c) SELECT * FROM c;
#> s: varchar
#> | a |
WITH RECURSIVE c AS (SELECT 1 AS n UNION SELECT 1 UNION ALL SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 2) SELECT * FROM c ORDER BY n;
#> n: bigint
#> | 1 |
#> | 1 |
#> | 2 |
#> | 2 |
WITH RECURSIVE c AS (SELECT 1 AS n UNION SELECT n * 2 FROM c WHERE n < 5 UNION SELECT n * 3 FROM c WHERE n < 5) SELECT * FROM c ORDER BY n;
#> n: bigint
#> | 1 |
#> | 2 |
#> | 3 |
#> | 4 |
#> | 6 |
#> | 8 |
#> | 9 |
#> | 12 |

-- Within other queries.
WITH RECURSIVE c AS (SELECT 1 AS n UNION ALL SELECT n + 1 FROM c WHERE n < 3) SELECT a.n, b.n FROM c AS a JOIN c AS b ON a.n < b.n ORDER BY 1, 2;
#> n: bigint, n: bigint
#> | 1 | 2 |
#> | 1 | 3 |
#> | 2 | 3 |
WITH RECURSIVE a AS (SELECT 1 AS n UNION ALL SELECT n + 1 FROM a WHERE n < 2), b AS (SELECT 0 AS m UNION ALL SELECT m * 10 + n FROM a, b WHERE m < 10) SELECT * FROM b ORDER BY m;
#> m: bigint
#> | 0 |
#> | 1 |
#> | 2 |
#> | 11 |
#> | 12 |
#> | 21 |
#> | 22 |
SELECT id, (WITH RECURSIVE c AS (SELECT o.id AS id UNION SELECT node.id FROM c JOIN node ON node.parent = c.id) SELECT COUNT(*) FROM c) AS size FROM node AS o ORDER BY id;
#> id: int, size: bigint
#> | 1 | 4 |
#> | 2 | 2 |
#> | 3 | 1 |
#> | 4 | 1 |
#> | 5 | 2 |
#> | 6 | 2 |
WITH RECURSIVE c AS (SELECT 1 AS n UNION ALL SELECT n + 1 FROM c LEFT JOIN (SELECT MAX(id) AS top FROM node) AS m ON TRUE WHERE n < top AND n IN (SELECT id FROM node WHERE id <> 3)) SELECT * FROM c;
#> n: bigint
#> | 1 |
#> | 2 |
#> | 3 |
INSERT INTO node (id) WITH RECURSIVE c AS (SELECT 10 AS n UNION ALL SELECT n + 1 FROM c WHERE n < 12) SELECT n FROM c;
#> affected 3
WITH RECURSIVE t AS (SELECT 2 AS id UNION ALL SELECT node.id FROM t JOIN node ON node.parent = t.id) DELETE FROM node WHERE id IN (SELECT id FROM t);
#> affected 2
SELECT id FROM node ORDER BY id;
#> id: int
#> | 1 |
#> | 3 |
#> | 5 |
#> | 6 |
#> | 10 |
#> | 11 |
#> | 12 |

-- The anchor settles the types.
WITH RECURSIVE c AS (SELECT 1 AS n UNION ALL SELECT n + 0.6 FROM c WHERE n < 3) SELECT * FROM c;
#> n: bigint
#> | 1 |
#> | 2 |
#> | 3 |
WITH RECURSIVE c AS (SELECT 1 AS n, 'a' AS s UNION ALL SELECT n + 1, CONCAT(s, 'b') FROM c WHERE n < 3) SELECT * FROM c;
#> error 1406
WITH RECURSIVE c AS (SELECT 1.5 AS d UNION ALL SELECT d * 10 FROM c WHERE d < 5) SELECT * FROM c;
#> error 1264
WITH RECURSIVE c AS (SELECT 1 AS n, NULL AS s UNION ALL SELECT n + 1, 'x' FROM c WHERE n < 3) SELECT * FROM c;
#> error 1406
SET sql_mode = '';
WITH RECURSIVE c AS (SELECT 1 AS n, 'a' AS s UNION ALL SELECT n + 1, CONCAT(s, 'b') FROM c WHERE n < 3) SELECT * FROM c;
#> n: bigint, s: varchar
#> | 1 | a |
#> | 2 | a |
#> | 3 | a |
SET sql_mode = DEFAULT;

-- Limits.
WITH RECURSIVE c AS (SELECT 1 AS n UNION ALL SELECT n + 1 FROM c LIMIT 2, 2) SELECT * FROM c;
#> n: bigint
#> | 3 |
#> | 4 |
WITH RECURSIVE c AS (SELECT 1 AS n UNION ALL SELECT n + 1 FROM c WHERE n < 1000) SELECT COUNT(*) FROM c;
#> COUNT(*): bigint
#> | 1000 |
WITH RECURSIVE c AS (SELECT 1 AS n UNION ALL SELECT n + 1 FROM c WHERE n < 1001) SELECT COUNT(*) FROM c;
#> error 3636
WITH RECURSIVE c AS (SELECT 1 AS n UNION ALL SELECT n + 1 FROM c LIMIT 1001) SELECT COUNT(*) FROM c;
#> COUNT(*): bigint
#> | 1001 |
SET cte_max_recursion_depth = 2;
WITH RECURSIVE c AS (SELECT 1 AS n UNION ALL SELECT n + 1 FROM c WHERE n < 3) SELECT COUNT(*) FROM c;
#> error 3636
SET cte_max_recursion_depth = 5000;
WITH RECURSIVE c AS (SELECT 1 AS n UNION ALL SELECT n + 1 FROM c WHERE n < 5000) SELECT SUM(n) FROM c;
#> SUM(n): decimal
#> | 12502500 |

-- Bad definitions.
WITH RECURSIVE c AS (SELECT * FROM c) SELECT * FROM c;
#> error 3573
WITH RECURSIVE c AS (SELECT 1 AS n INTERSECT SELECT n FROM c) SELECT * FROM c;
#> error 3573
WITH RECURSIVE c AS (SELECT n FROM c UNION ALL SELECT 1) SELECT * FROM c;
#> error 3574
WITH RECURSIVE c AS (SELECT 1 AS n UNION ALL SELECT n FROM c UNION ALL SELECT 2) SELECT * FROM c;
#> error 3574
WITH RECURSIVE c AS (SELECT 1 AS n UNION ALL SELECT n, n FROM c) SELECT * FROM c;
#> error 1222
WITH RECURSIVE c AS (SELECT 1 AS n UNION ALL SELECT MAX(n) FROM c) SELECT * FROM c;
#> error 3575
WITH RECURSIVE c AS (SELECT 1 AS n UNION ALL SELECT RANK() OVER () FROM c) SELECT * FROM c;
#> error 3575
WITH RECURSIVE c AS (SELECT 1 AS n UNION ALL SELECT c.n FROM c, c AS d) SELECT * FROM c;
#> error 3577
WITH RECURSIVE c AS (SELECT 1 AS n UNION ALL SELECT (SELECT n FROM c)) SELECT * FROM c;
#> error 3577
WITH RECURSIVE c AS (SELECT 1 AS n UNION ALL SELECT c.n FROM (SELECT n FROM c) AS d, c) SELECT * FROM c;
#> error 3577
WITH RECURSIVE c AS (SELECT 1 AS n UNION ALL SELECT n FROM node LEFT JOIN c ON TRUE) SELECT * FROM c;
#> error 3576
WITH RECURSIVE c AS (SELECT 1 AS n UNION ALL SELECT DISTINCT n FROM c) SELECT * FROM c;
#> error 1235
WITH RECURSIVE c AS (SELECT 1 AS n UNION ALL SELECT n FROM c ORDER BY n) SELECT * FROM c;
#> error 1235
WITH RECURSIVE c AS (SELECT 1 AS n UNION SELECT n FROM c UNION ALL SELECT n FROM c) SELECT * FROM c;
#> error 1235
