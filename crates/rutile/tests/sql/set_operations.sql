-- UNION, INTERSECT, EXCEPT and VALUES.
CREATE TABLE t (a INT NOT NULL, s VARCHAR(3));
CREATE TABLE u (b DECIMAL(4, 1), s VARCHAR(8));
INSERT INTO t VALUES (1, 'x'), (2, 'y'), (2, 'y'), (2, 'y'), (3, NULL);
#> affected 5
INSERT INTO u VALUES (2, 'y'), (2, 'y'), (3, NULL), (4.5, 'longer');
#> affected 4

SELECT a, s FROM t UNION SELECT b, s FROM u ORDER BY a;
#> a: decimal, s: varchar
#> | 1.0 | x |
#> | 2.0 | y |
#> | 3.0 | NULL |
#> | 4.5 | longer |
SELECT a AS n FROM t UNION ALL SELECT b FROM u ORDER BY n DESC LIMIT 3;
#> n: decimal
#> | 4.5 |
#> | 3.0 |
#> | 3.0 |
SELECT a, s FROM t INTERSECT SELECT b, s FROM u ORDER BY 1;
#> a: decimal, s: varchar
#> | 2.0 | y |
#> | 3.0 | NULL |
SELECT a FROM t INTERSECT ALL SELECT b FROM u ORDER BY 1;
#> a: decimal
#> | 2.0 |
#> | 2.0 |
#> | 3.0 |
SELECT a FROM t EXCEPT SELECT b FROM u;
#> a: decimal
#> | 1.0 |
SELECT a FROM t EXCEPT ALL SELECT b FROM u ORDER BY a;
#> a: decimal
#> | 1.0 |
#> | 2.0 |
SELECT a, a FROM t UNION SELECT 7, 8 ORDER BY 2 DESC;
#> a: bigint, a: bigint
#> | 7 | 8 |
#> | 3 | 3 |
#> | 2 | 2 |
#> | 1 | 1 |
SELECT 1 AS v UNION SELECT 'a' UNION SELECT NULL ORDER BY v;
#> v: varchar
#> | NULL |
#> | 1 |
#> | a |

-- Left to right, but INTERSECT binds tighter.
SELECT 1 AS n UNION ALL SELECT 1 UNION SELECT 2 UNION ALL SELECT 2 ORDER BY n;
#> n: bigint
#> | 1 |
#> | 2 |
#> | 2 |
SELECT 1 AS n UNION SELECT 2 EXCEPT SELECT 1 UNION ALL SELECT 2;
#> n: bigint
#> | 2 |
#> | 2 |
SELECT 1 AS n UNION SELECT 2 INTERSECT SELECT 3;
#> n: bigint
#> | 1 |
(SELECT 1 AS n UNION SELECT 2) INTERSECT SELECT 2;
#> n: bigint
#> | 2 |
(SELECT a FROM t ORDER BY a LIMIT 1) UNION ALL (SELECT b FROM u ORDER BY b DESC LIMIT 1) ORDER BY -a;
#> a: decimal
#> | 4.5 |
#> | 1.0 |
(SELECT a FROM t ORDER BY a DESC LIMIT 2) ORDER BY a LIMIT 1;
#> a: int
#> | 2 |
SELECT COUNT(*) FROM (SELECT s FROM t UNION SELECT 'X') d;
#> COUNT(*): bigint
#> | 3 |
SELECT a, (SELECT COUNT(*) FROM (SELECT t.a UNION SELECT 2) d) AS n FROM t ORDER BY a;
#> a: int, n: bigint
#> | 1 | 2 |
#> | 2 | 1 |
#> | 2 | 1 |
#> | 2 | 1 |
#> | 3 | 2 |

SELECT 1, 2 UNION SELECT 1;
#> error 1222
SELECT a FROM t UNION SELECT b FROM u ORDER BY b;
#> error 1054
SELECT a FROM t UNION SELECT b FROM u ORDER BY t.a;
#> error 1250
SELECT a FROM t UNION SELECT b FROM u ORDER BY SUM(a);
#> error 3028

VALUES ROW(1.5, 'a'), ROW(2.5, NULL);
#> column_0: decimal, column_1: varchar
#> | 1.5 | a |
#> | 2.5 | NULL |
SELECT * FROM (VALUES ROW(1, 'a'), ROW(2, 'b')) v (n, s) ORDER BY n DESC;
#> n: bigint, s: varchar
#> | 2 | b |
#> | 1 | a |
TABLE t UNION VALUES ROW(9, 'z') ORDER BY a;
#> a: bigint, s: varchar
#> | 1 | x |
#> | 2 | y |
#> | 3 | NULL |
#> | 9 | z |
VALUES ROW(1), ROW(1, 2);
#> error 1136
VALUES ROW();
#> error 3942
