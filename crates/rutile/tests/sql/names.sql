-- What names mean in each clause, and what result columns are called.
CREATE TABLE t (a INT PRIMARY KEY, b INT, c VARCHAR(10) DEFAULT 'none');
CREATE TABLE u (a INT PRIMARY KEY, d INT NOT NULL, secret INT INVISIBLE);
INSERT INTO t VALUES (1, 30, 'x'), (2, 20, 'y'), (3, 10, NULL);
INSERT INTO u VALUES (1, 7), (3, 9);

-- Names of result columns.
SELECT A, (b), +a, t.c, a  +  1, (a + 1), 'text', 'two' ' parts' AS joined, NULL, TRUE, 1.50, (2), -1 FROM t WHERE a = 1;
SELECT a AS `x y`, b 'z', DATE '2020-01-02', _latin1'abc', (SELECT 1) FROM t WHERE a = 1;
SELECT u.*, t.* FROM t, u WHERE t.a = u.a ORDER BY 1;
SELECT a, secret FROM u ORDER BY a;
SELECT test.t.a, test.t.* FROM test.t ORDER BY test.t.a;
TABLE u ORDER BY a DESC LIMIT 1;

-- Unknown and ambiguous names.
SELECT nope FROM t;
SELECT a FROM t WHERE nope = 1;
SELECT a FROM t ORDER BY nope;
SELECT a FROM t GROUP BY nope;
SELECT a FROM t HAVING nope;
SELECT t.a FROM t AS x;
SELECT T.a FROM t;
SELECT a FROM t, u;
SELECT x.* FROM t;
SELECT *;
SELECT 1 FROM t, t;
SELECT 1 FROM nope;
SELECT 1 FROM nope.t;
SELECT nope(1);
SELECT a AS x FROM t WHERE x = 1;
SELECT a AS x, x + 1 FROM t;

-- A bare name in ORDER BY prefers an alias, and one inside an expression a column.
SELECT a AS b FROM t ORDER BY b;
SELECT a AS b FROM t ORDER BY b + 0;
SELECT a + 1 AS x FROM t ORDER BY -x;
SELECT t.a FROM t, u WHERE t.a = u.a ORDER BY a DESC;
SELECT t.a, u.a FROM t, u ORDER BY a;
SELECT a, a FROM t ORDER BY a DESC;
SELECT a, b FROM t ORDER BY 2;
SELECT a, b FROM t ORDER BY 3;
SELECT a, b FROM t ORDER BY 0;
SELECT a FROM t ORDER BY NULL, 'x', a DESC LIMIT 1, 5;
SELECT a FROM t ORDER BY a LIMIT 18446744073709551615 OFFSET 1;

-- HAVING sees the select list, not the table.
SELECT a + 1 AS x FROM t HAVING x > 2 ORDER BY x;
SELECT a AS x FROM t HAVING a > 2;
SELECT a FROM t HAVING t.a > 2;
SELECT a FROM t HAVING b > 10;
SELECT 1 AS one HAVING one = 1;
SELECT a + 1 AS x, (SELECT x * 2) AS y FROM t ORDER BY a;

-- The select list is computed for the rows that are sent, in their order.
SET @n = 0;
SELECT @n := @n + 1 AS n, a FROM t ORDER BY b LIMIT 2;
SELECT a, c INTO @a, @C FROM t WHERE a = 2;
SELECT @A, @c;
SELECT a, b INTO @a FROM t WHERE a = 2;

SELECT DEFAULT(c), DEFAULT(b) FROM t WHERE a = 1;
SELECT DEFAULT(d) FROM u;
SELECT DATE '2020-02-30';
SELECT TIMESTAMP '2020-01-02 03:04:05.60', TIME '-1:2:3';
SELECT CAST(1 AS DECIMAL(66, 2));
SELECT CAST(1 AS TIME(7));
SELECT 'a' COLLATE nope;

-- Hints and locking clauses name indexes and tables.
SELECT a FROM t FORCE INDEX (PRIMARY) WHERE a = 1;
SELECT a FROM t IGNORE INDEX (PRIMARY) WHERE a = 1;
SELECT a FROM t USE INDEX () WHERE a = 1;
SELECT a FROM t USE INDEX (nope);
SELECT x.a FROM t x, u WHERE x.a = 2 AND u.a = 1 FOR UPDATE OF x FOR SHARE OF u;
SELECT a FROM t FOR UPDATE OF u;
SELECT a FROM t FOR UPDATE OF t FOR SHARE OF t;
