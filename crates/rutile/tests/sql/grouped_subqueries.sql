-- Correlated aggregates that no index serves run as a join with their groups.

CREATE TABLE a (id INT PRIMARY KEY, x INT, s VARCHAR(9), n INT);
CREATE TABLE b (id INT PRIMARY KEY, x BIGINT UNSIGNED, s VARCHAR(9), q DECIMAL(5, 2));
INSERT INTO a VALUES (1, 1, 'a', 2), (2, 2, 'B', 0), (3, 3, 'c', 0), (4, NULL, NULL, 0), (5, 1, 'A', 9), (6, -1, 'b', 1);
#> affected 6
INSERT INTO b VALUES (1, 1, 'A', 1.5), (2, 1, 'a', 4), (3, 2, 'b', NULL), (4, NULL, NULL, 7), (5, 18446744073709551615, 'd', 8);
#> affected 5

-- @rutile
EXPLAIN SELECT id FROM a WHERE n < (SELECT 0.5 * SUM(q) FROM b WHERE b.x = a.x AND b.s = a.s);
#> EXPLAIN: varchar
#> | Project: a.id (rows=2) |
#> |   Filter: cast(a.n as decimal) < (0.5 * sum(b.q)) (rows=2) |
#> |     Hash left join: a.x = b.x and a.s = b.s (rows=6) |
#> |       Scan a (rows=6) |
#> |       Aggregate: sum(b.q) by b.x, b.s (rows=1) |
#> |         Scan b (rows=5) |
SELECT id FROM a WHERE n < (SELECT 0.5 * SUM(q) FROM b WHERE b.x = a.x AND b.s = a.s) ORDER BY id;
#> id: int
#> | 1 |
SELECT id, (SELECT COUNT(*) FROM b WHERE b.x = a.x) c, (SELECT COUNT(q) + 1 FROM b WHERE a.s = b.s) d FROM a ORDER BY id;
#> id: int, c: bigint, d: bigint
#> | 1 | 2 | 3 |
#> | 2 | 1 | 1 |
#> | 3 | 0 | 1 |
#> | 4 | 0 | 1 |
#> | 5 | 2 | 3 |
#> | 6 | 0 | 1 |
SELECT id FROM a WHERE (SELECT COUNT(*) FROM b WHERE b.x = a.x) = 0 ORDER BY id;
#> id: int
#> | 3 |
#> | 4 |
#> | 6 |
SELECT id FROM a WHERE n = (SELECT COUNT(DISTINCT s) FROM b WHERE b.x = a.x AND q > 1) ORDER BY id;
#> id: int
#> | 2 |
#> | 3 |
#> | 4 |
SELECT id FROM a WHERE (SELECT MAX(q) FROM b WHERE b.x = a.x) IS NULL ORDER BY id;
#> id: int
#> | 2 |
#> | 3 |
#> | 4 |
#> | 6 |
SELECT id FROM a WHERE id = 3 OR (SELECT COUNT(*) FROM b WHERE b.x = a.x) BETWEEN 1 AND 1 ORDER BY id;
#> id: int
#> | 2 |
#> | 3 |
SELECT id, (SELECT IFNULL(AVG(q), a.id) FROM b WHERE b.x = a.x + 1) v FROM a ORDER BY id;
#> id: int, v: decimal
#> | 1 | 1.000000 |
#> | 2 | 2.000000 |
#> | 3 | 3.000000 |
#> | 4 | 4.000000 |
#> | 5 | 5.000000 |
#> | 6 | 6.000000 |
SELECT id, (SELECT MIN(b.id) FROM b WHERE b.s = a.s COLLATE utf8mb4_bin) v FROM a ORDER BY id;
#> id: int, v: int
#> | 1 | 2 |
#> | 2 | NULL |
#> | 3 | NULL |
#> | 4 | NULL |
#> | 5 | 1 |
#> | 6 | 3 |
SELECT id, (SELECT COUNT(*) FROM b WHERE b.x = a.x) c FROM a HAVING c < 2 ORDER BY c, id LIMIT 4;
#> id: int, c: bigint
#> | 3 | 0 |
#> | 4 | 0 |
#> | 6 | 0 |
#> | 2 | 1 |
SELECT x, (SELECT SUM(q) FROM b WHERE b.x = a.x) v FROM a GROUP BY x ORDER BY x;
#> x: int, v: decimal
#> | NULL | NULL |
#> | -1 | NULL |
#> | 1 | 5.50 |
#> | 2 | NULL |
#> | 3 | NULL |
SELECT a.id, d.c FROM a LEFT JOIN (SELECT id, (SELECT COUNT(*) FROM b WHERE b.x = i.x) c FROM a i) d ON d.id = a.id + 2 ORDER BY a.id;
#> id: int, c: bigint
#> | 1 | 0 |
#> | 2 | 0 |
#> | 3 | 2 |
#> | 4 | 0 |
#> | 5 | NULL |
#> | 6 | NULL |
SELECT id FROM a WHERE x IN (SELECT x FROM a i WHERE n > (SELECT MIN(q) FROM b WHERE b.x = i.x)) ORDER BY id;
#> id: int
#> | 1 |
#> | 5 |
SELECT id, (SELECT SUM(n + (SELECT COUNT(*) FROM b WHERE b.x = i.x AND b.id <> a.id)) FROM a i) v FROM a ORDER BY id;
#> id: int, v: decimal
#> | 1 | 15 |
#> | 2 | 15 |
#> | 3 | 16 |
#> | 4 | 17 |
#> | 5 | 17 |
#> | 6 | 17 |

-- These stay subqueries.
SELECT id, (SELECT COUNT(*) FROM b WHERE b.x <=> a.x) c, (SELECT BIT_AND(id) FROM b WHERE b.x = a.x) d FROM a ORDER BY id;
#> id: int, c: bigint, d: bigint
#> | 1 | 2 | 0 |
#> | 2 | 1 | 3 |
#> | 3 | 0 | 18446744073709551615 |
#> | 4 | 1 | 18446744073709551615 |
#> | 5 | 2 | 0 |
#> | 6 | 0 | 18446744073709551615 |
SELECT id, (SELECT COUNT(*) FROM b WHERE b.x = a.x HAVING COUNT(*) <> 1) c FROM a ORDER BY id;
#> id: int, c: bigint
#> | 1 | 2 |
#> | 2 | NULL |
#> | 3 | 0 |
#> | 4 | 0 |
#> | 5 | 2 |
#> | 6 | 0 |
SELECT id, (SELECT COUNT(*) FROM b WHERE b.x = a.x GROUP BY b.x) c FROM a ORDER BY id;
#> id: int, c: bigint
#> | 1 | 2 |
#> | 2 | 1 |
#> | 3 | NULL |
#> | 4 | NULL |
#> | 5 | 2 |
#> | 6 | NULL |
SELECT id, (SELECT SUM(q * a.n) FROM b WHERE b.x = a.x) c, (SELECT COUNT(*) FROM b WHERE b.x = a.x AND b.x = a.id) d FROM a ORDER BY id;
#> id: int, c: decimal, d: bigint
#> | 1 | 11.00 | 2 |
#> | 2 | NULL | 1 |
#> | 3 | NULL | 0 |
#> | 4 | NULL | 0 |
#> | 5 | 49.50 | 0 |
#> | 6 | NULL | 0 |
