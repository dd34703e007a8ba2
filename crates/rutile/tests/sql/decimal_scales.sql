-- Where a decimal has more or fewer digits than its type.

CREATE TABLE t (id INT PRIMARY KEY, n INT, d DECIMAL(6, 2), f DOUBLE(6, 2));
INSERT INTO t VALUES (1, 1, 1.5, 0.1), (2, 2, NULL, 0.2), (3, 7, 2, -0.3);
#> affected 3

-- IF and CASE show the scale of the branch, until the value is stored or computed with.
SELECT IF(d IS NULL, 0, d) AS a, CASE n WHEN 1 THEN 1.5 WHEN 2 THEN 2.125 END AS b,
  IF(n = 1, d, IF(n = 2, n, 0.5)) AS c, IF(n = 2, CAST(n AS DECIMAL(6, 2)), 0) AS e,
  COALESCE(d, 0) AS f, IF(d IS NULL, 0, d) + 0 AS g, CONCAT(IF(d IS NULL, 0, d), '%') AS h
FROM t ORDER BY id;
#> a: decimal, b: decimal, c: decimal, e: decimal, f: decimal, g: decimal, h: varchar
#> | 1.50 | 1.5 | 1.50 | 0 | 1.50 | 1.50 | 1.50% |
#> | 0 | 2.125 | 2 | 2.00 | 0.00 | 0.00 | 0% |
#> | 2.00 | NULL | 0.5 | 0 | 2.00 | 2.00 | 2.00% |
SELECT DISTINCT IF(n > 1, 1, 1.00) AS a FROM t;
#> a: decimal
#> | 1.00 |
SELECT IF(SUM(d) > 9, SUM(d), 0) AS a FROM t;
#> a: decimal
#> | 0 |
SELECT IF(d IS NULL, 0, d) INTO @v FROM t WHERE id = 1;
#> affected 1
SELECT @v > 1.49 AS a;
#> a: bigint
#> | 1 |

-- A quotient keeps hidden digits through a table that is merged, and not through a stored one.
SELECT q * 3 AS a FROM (SELECT id, n / 3 AS q FROM t) merged ORDER BY id;
#> a: decimal
#> | 1.0000 |
#> | 2.0000 |
#> | 7.0000 |
SELECT q * 3 AS a FROM (SELECT id, n / 3 AS q FROM t LIMIT 9) limited ORDER BY id;
#> a: decimal
#> | 0.9999 |
#> | 2.0001 |
#> | 6.9999 |
SELECT q * 3 AS a FROM (SELECT 2 / 3 AS q) alone;
#> a: decimal
#> | 2.0001 |
WITH mean AS (SELECT AVG(n) AS q FROM t) SELECT q * 3 AS a, q = 3.3333 AS b FROM mean;
#> a: decimal, b: bigint
#> | 9.9999 | 1 |
CREATE VIEW mean AS SELECT AVG(n) AS q FROM t;
SELECT q * 3 AS a, (SELECT AVG(n) FROM t) * 3 AS b FROM mean;
#> a: decimal, b: decimal
#> | 9.9999 | 10.0000 |

-- Doubles with a fixed scale are equal if they print alike.
SELECT SUM(f) = 0 AS a, SUM(f) <> 0 AS b FROM t;
#> a: bigint, b: bigint
#> | 1 | 0 |

-- Quotients are grouped by the digits that show.
SELECT n / 3 AS q, COUNT(*) AS c FROM t GROUP BY q HAVING q = 0.6667;
#> q: decimal, c: bigint
#> | 0.6667 | 1 |
SELECT DISTINCT n / 1000000 AS q FROM t;
#> q: decimal
#> | 0.0000 |
