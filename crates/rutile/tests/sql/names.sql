-- What names mean in each clause, and what result columns are called.
CREATE TABLE t (a INT PRIMARY KEY, b INT, c VARCHAR(10) DEFAULT 'none');
CREATE TABLE u (a INT PRIMARY KEY, d INT NOT NULL, secret INT INVISIBLE);
INSERT INTO t VALUES (1, 30, 'x'), (2, 20, 'y'), (3, 10, NULL);
#> affected 3
INSERT INTO u VALUES (1, 7), (3, 9);
#> affected 2

-- Names of result columns.
SELECT A, (b), +a, t.c, a  +  1, (a + 1), 'text', 'two' ' parts' AS joined, NULL, TRUE, 1.50, (2), -1 FROM t WHERE a = 1;
#> A: int, b: int, a: int, c: varchar, a  +  1: bigint, (a + 1): bigint, text: varchar, joined: varchar, NULL: null, TRUE: bigint, 1.50: decimal, 2: bigint, -1: bigint
#> | 1 | 30 | 1 | x | 2 | 2 | text | two parts | NULL | 1 | 1.50 | 2 | -1 |
SELECT a AS `x y`, b 'z', DATE '2020-01-02', _latin1'abc', (SELECT 1) FROM t WHERE a = 1;
#> x y: int, z: int, DATE '2020-01-02': date, abc: varchar, (SELECT 1): bigint
#> | 1 | 30 | 2020-01-02 | abc | 1 |
SELECT u.*, t.* FROM t, u WHERE t.a = u.a ORDER BY 1;
#> a: int, d: int, a: int, b: int, c: varchar
#> | 1 | 7 | 1 | 30 | x |
#> | 3 | 9 | 3 | 10 | NULL |
SELECT a, secret FROM u ORDER BY a;
#> a: int, secret: int
#> | 1 | NULL |
#> | 3 | NULL |
SELECT test.t.a, test.t.* FROM test.t ORDER BY test.t.a;
#> a: int, a: int, b: int, c: varchar
#> | 1 | 1 | 30 | x |
#> | 2 | 2 | 20 | y |
#> | 3 | 3 | 10 | NULL |
TABLE u ORDER BY a DESC LIMIT 1;
#> a: int, d: int
#> | 3 | 9 |

-- Unknown and ambiguous names.
SELECT nope FROM t;
#> error 1054
SELECT a FROM t WHERE nope = 1;
#> error 1054
SELECT a FROM t ORDER BY nope;
#> error 1054
SELECT a FROM t GROUP BY nope;
#> error 1054
SELECT a FROM t HAVING nope;
#> error 1054
SELECT t.a FROM t AS x;
#> error 1054
SELECT T.a FROM t;
#> error 1054
SELECT a FROM t, u;
#> error 1052
SELECT x.* FROM t;
#> error 1051
SELECT *;
#> error 1096
SELECT 1 FROM t, t;
#> error 1066
SELECT 1 FROM nope;
#> error 1146
SELECT 1 FROM nope.t;
#> error 1049
SELECT nope(1);
#> error 1305
SELECT a AS x FROM t WHERE x = 1;
#> error 1054
SELECT a AS x, x + 1 FROM t;
#> error 1054

-- A bare name in ORDER BY prefers an alias, and one inside an expression a column.
SELECT a AS b FROM t ORDER BY b;
#> b: int
#> | 1 |
#> | 2 |
#> | 3 |
SELECT a AS b FROM t ORDER BY b + 0;
#> b: int
#> | 3 |
#> | 2 |
#> | 1 |
SELECT a + 1 AS x FROM t ORDER BY -x;
#> x: bigint
#> | 4 |
#> | 3 |
#> | 2 |
SELECT t.a FROM t, u WHERE t.a = u.a ORDER BY a DESC;
#> a: int
#> | 3 |
#> | 1 |
SELECT t.a, u.a FROM t, u ORDER BY a;
#> error 1052
SELECT a, a FROM t ORDER BY a DESC;
#> a: int, a: int
#> | 3 | 3 |
#> | 2 | 2 |
#> | 1 | 1 |
SELECT a, b FROM t ORDER BY 2;
#> a: int, b: int
#> | 3 | 10 |
#> | 2 | 20 |
#> | 1 | 30 |
SELECT a, b FROM t ORDER BY 3;
#> error 1054
SELECT a, b FROM t ORDER BY 0;
#> error 1054
SELECT a FROM t ORDER BY NULL, 'x', a DESC LIMIT 1, 5;
#> a: int
#> | 2 |
#> | 1 |
SELECT a FROM t ORDER BY a LIMIT 18446744073709551615 OFFSET 1;
#> a: int
#> | 2 |
#> | 3 |

-- HAVING sees the select list, not the table.
SELECT a + 1 AS x FROM t HAVING x > 2 ORDER BY x;
#> x: bigint
#> | 3 |
#> | 4 |
SELECT a AS x FROM t HAVING a > 2;
#> x: int
#> | 3 |
SELECT a FROM t HAVING t.a > 2;
#> a: int
#> | 3 |
SELECT a FROM t HAVING b > 10;
#> error 1054
SELECT 1 AS one HAVING one = 1;
#> one: bigint
#> | 1 |
SELECT a + 1 AS x, (SELECT x * 2) AS y FROM t ORDER BY a;
#> x: bigint, y: bigint
#> | 2 | 4 |
#> | 3 | 6 |
#> | 4 | 8 |

-- The select list is computed for the rows that are sent, in their order.
SET @n = 0;
SELECT @n := @n + 1 AS n, a FROM t ORDER BY b LIMIT 2;
#> n: bigint, a: int
#> | 1 | 3 |
#> | 2 | 2 |
SELECT a, c INTO @a, @C FROM t WHERE a = 2;
#> affected 1
SELECT @A, @c;
#> @A: bigint, @c: longblob
#> | 2 | y |
SELECT a, b INTO @a FROM t WHERE a = 2;
#> error 1222

SELECT DEFAULT(c), DEFAULT(b) FROM t WHERE a = 1;
#> DEFAULT(c): varchar, DEFAULT(b): int
#> | none | NULL |
SELECT DEFAULT(d) FROM u;
#> error 1364
SELECT DATE '2020-02-30';
#> error 1525
SELECT TIMESTAMP '2020-01-02 03:04:05.60', TIME '-1:2:3';
#> TIMESTAMP '2020-01-02 03:04:05.60': datetime, TIME '-1:2:3': time
#> | 2020-01-02 03:04:05.60 | -01:02:03 |
SELECT CAST(1 AS DECIMAL(66, 2));
#> error 1426
SELECT CAST(1 AS TIME(7));
#> error 1426
SELECT 'a' COLLATE nope;
#> error 1273

-- Hints and locking clauses name indexes and tables.
SELECT a FROM t FORCE INDEX (PRIMARY) WHERE a = 1;
#> a: int
#> | 1 |
SELECT a FROM t IGNORE INDEX (PRIMARY) WHERE a = 1;
#> a: int
#> | 1 |
SELECT a FROM t USE INDEX () WHERE a = 1;
#> a: int
#> | 1 |
SELECT a FROM t USE INDEX (nope);
#> error 1176
SELECT x.a FROM t x, u WHERE x.a = 2 AND u.a = 1 FOR UPDATE OF x FOR SHARE OF u;
#> a: int
#> | 2 |
SELECT a FROM t FOR UPDATE OF u;
#> error 3568
SELECT a FROM t FOR UPDATE OF t FOR SHARE OF t;
#> error 3569
