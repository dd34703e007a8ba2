-- `sql_select_limit` stands in for the LIMIT of a query that sends rows.

CREATE TABLE t (a INT PRIMARY KEY);
INSERT INTO t VALUES (1), (2), (3), (4);
#> affected 4
SELECT a FROM t ORDER BY a DESC;
#> a: int
#> | 4 |
#> | 3 |
#> | 2 |
#> | 1 |
SET sql_select_limit = 2;
SELECT a FROM t ORDER BY a DESC;
#> a: int
#> | 4 |
#> | 3 |
SELECT a FROM t ORDER BY a LIMIT 3;
#> a: int
#> | 1 |
#> | 2 |
#> | 3 |
(SELECT a FROM t ORDER BY a LIMIT 3);
#> a: int
#> | 1 |
#> | 2 |
#> | 3 |
SELECT a FROM t UNION ALL SELECT 0 ORDER BY a;
#> a: bigint
#> | 0 |
#> | 1 |
SELECT COUNT(*) FROM (SELECT a FROM t) d WHERE a IN (SELECT a FROM t);
#> COUNT(*): bigint
#> | 4 |
CREATE TABLE u SELECT a FROM t;
#> affected 4
INSERT INTO u SELECT a FROM t;
#> affected 4
SET sql_select_limit = 0;
SELECT 1;
#> 1: bigint
SET sql_select_limit = DEFAULT;
SELECT a FROM t ORDER BY a DESC;
#> a: int
#> | 4 |
#> | 3 |
#> | 2 |
#> | 1 |
