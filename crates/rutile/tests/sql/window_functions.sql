-- Window functions: what each gives, and where it stands among the clauses of a query.
CREATE TABLE sale (id INT PRIMARY KEY, shop VARCHAR(5), units INT, price DECIMAL(6, 2) NOT NULL, size ENUM('small', 'large'), KEY (shop));
INSERT INTO sale VALUES (1, 'a', 5, 1.50, 'large'), (2, 'A', 7, 2.25, 'small'), (3, 'a', 7, 0.10, NULL), (4, 'b', NULL, 9.00, 'small'), (5, 'b', 2, 4.00, 'large'), (6, NULL, 1, 3.33, 'small'), (7, NULL, 9, 0.01, 'large');
#> affected 7

SELECT id, ROW_NUMBER() OVER (ORDER BY units, id) AS n, RANK() OVER w AS r, DENSE_RANK() OVER w AS d, PERCENT_RANK() OVER w AS p, CUME_DIST() OVER w AS c FROM sale WINDOW w AS (ORDER BY units) ORDER BY id;
#> id: int, n: bigint, r: bigint, d: bigint, p: double, c: double
#> | 1 | 4 | 4 | 4 | 0.5 | 0.5714285714285714 |
#> | 2 | 5 | 5 | 5 | 0.6666666666666666 | 0.8571428571428571 |
#> | 3 | 6 | 5 | 5 | 0.6666666666666666 | 0.8571428571428571 |
#> | 4 | 1 | 1 | 1 | 0 | 0.14285714285714285 |
#> | 5 | 3 | 3 | 3 | 0.3333333333333333 | 0.42857142857142855 |
#> | 6 | 2 | 2 | 2 | 0.16666666666666666 | 0.2857142857142857 |
#> | 7 | 7 | 7 | 6 | 1 | 1 |
SELECT id, RANK() OVER w AS r, DENSE_RANK() OVER w AS d, PERCENT_RANK() OVER w AS p, CUME_DIST() OVER w AS c FROM sale WINDOW w AS (PARTITION BY shop ORDER BY units DESC) ORDER BY id;
#> id: int, r: bigint, d: bigint, p: double, c: double
#> | 1 | 3 | 2 | 1 | 1 |
#> | 2 | 1 | 1 | 0 | 0.6666666666666666 |
#> | 3 | 1 | 1 | 0 | 0.6666666666666666 |
#> | 4 | 2 | 2 | 1 | 1 |
#> | 5 | 1 | 1 | 0 | 0.5 |
#> | 6 | 2 | 2 | 1 | 1 |
#> | 7 | 1 | 1 | 0 | 0.5 |
SELECT id, RANK() OVER () AS r, RANK() OVER (ORDER BY size) AS s, PERCENT_RANK() OVER (PARTITION BY id) AS p FROM sale ORDER BY id;
#> id: int, r: bigint, s: bigint, p: double
#> | 1 | 1 | 5 | 0 |
#> | 2 | 1 | 2 | 0 |
#> | 3 | 1 | 1 | 0 |
#> | 4 | 1 | 2 | 0 |
#> | 5 | 1 | 5 | 0 |
#> | 6 | 1 | 2 | 0 |
#> | 7 | 1 | 5 | 0 |
SELECT id, NTILE(1) OVER w AS a, NTILE(3) OVER w AS b, NTILE(4) OVER w AS c, NTILE(100) OVER w AS d FROM sale WINDOW w AS (ORDER BY id) ORDER BY id;
#> id: int, a: bigint, b: bigint, c: bigint, d: bigint
#> | 1 | 1 | 1 | 1 | 1 |
#> | 2 | 1 | 1 | 1 | 2 |
#> | 3 | 1 | 1 | 2 | 3 |
#> | 4 | 1 | 2 | 2 | 4 |
#> | 5 | 1 | 2 | 3 | 5 |
#> | 6 | 1 | 3 | 3 | 6 |
#> | 7 | 1 | 3 | 4 | 7 |
SELECT id, LAG(units) OVER w AS a, LEAD(units, 2, -id) OVER w AS b, LAG(price, 0) OVER w AS c, LAG(units, 1, 0.5) OVER w AS d, LEAD(id, 1, 'end') OVER w AS e, LEAD(size, 9223372036854775807) OVER w AS f FROM sale WINDOW w AS (PARTITION BY shop ORDER BY id) ORDER BY id;
#> id: int, a: bigint, b: bigint, c: decimal, d: decimal, e: varchar, f: varchar
#> | 1 | NULL | 7 | 1.50 | 0.5 | 2 | NULL |
#> | 2 | 5 | -2 | 2.25 | 5.0 | 3 | NULL |
#> | 3 | 7 | -3 | 0.10 | 7.0 | end | NULL |
#> | 4 | NULL | -4 | 9.00 | 0.5 | 5 | NULL |
#> | 5 | NULL | -5 | 4.00 | NULL | end | NULL |
#> | 6 | NULL | -6 | 3.33 | 0.5 | 7 | NULL |
#> | 7 | 1 | -7 | 0.01 | 1.0 | end | NULL |
SELECT id, FIRST_VALUE(size) OVER w AS a, LAST_VALUE(price) OVER w AS b, NTH_VALUE(units, 2) OVER w AS c FROM sale WINDOW w AS (PARTITION BY shop ORDER BY id) ORDER BY id;
#> id: int, a: varchar, b: decimal, c: bigint
#> | 1 | large | 1.50 | NULL |
#> | 2 | large | 2.25 | 7 |
#> | 3 | large | 0.10 | 7 |
#> | 4 | small | 9.00 | NULL |
#> | 5 | small | 4.00 | 2 |
#> | 6 | small | 3.33 | NULL |
#> | 7 | small | 0.01 | 9 |
SELECT id, COUNT(*) OVER w AS a, COUNT(units) OVER w AS b, SUM(price) OVER w AS c, AVG(units) OVER w AS d, MIN(units) OVER w AS e, MAX(size) OVER w AS f, BIT_XOR(id) OVER w AS g, VAR_SAMP(units) OVER w AS h FROM sale WINDOW w AS (PARTITION BY shop) ORDER BY id;
#> id: int, a: bigint, b: bigint, c: decimal, d: decimal, e: bigint, f: varchar, g: bigint, h: double
#> | 1 | 3 | 3 | 3.85 | 6.3333 | 5 | small | 0 | 1.3333333333333335 |
#> | 2 | 3 | 3 | 3.85 | 6.3333 | 5 | small | 0 | 1.3333333333333335 |
#> | 3 | 3 | 3 | 3.85 | 6.3333 | 5 | small | 0 | 1.3333333333333335 |
#> | 4 | 2 | 1 | 13.00 | 2.0000 | 2 | small | 1 | NULL |
#> | 5 | 2 | 1 | 13.00 | 2.0000 | 2 | small | 1 | NULL |
#> | 6 | 2 | 2 | 3.34 | 5.0000 | 1 | small | 1 | 32 |
#> | 7 | 2 | 2 | 3.34 | 5.0000 | 1 | small | 1 | 32 |
SELECT id, SUM(units) OVER (ORDER BY units) AS peers, ROUND(100 * price / SUM(price) OVER (), 1) AS share FROM sale ORDER BY id;
#> id: int, peers: decimal, share: decimal
#> | 1 | 8 | 7.4 |
#> | 2 | 22 | 11.1 |
#> | 3 | 22 | 0.5 |
#> | 4 | NULL | 44.6 |
#> | 5 | 3 | 19.8 |
#> | 6 | 1 | 16.5 |
#> | 7 | 31 | 0.0 |
SELECT ROW_NUMBER() OVER () AS n, SUM(2) OVER () AS s;
#> n: bigint, s: decimal
#> | 1 | 2 |
SELECT RANK() OVER (ORDER BY id) AS r FROM sale WHERE id < 0;
#> r: bigint

-- A window may extend another.
SELECT id, SUM(units) OVER (b ROWS 1 PRECEDING) AS s, COUNT(*) OVER A AS c FROM sale WINDOW b AS (a ORDER BY id), a AS (PARTITION BY shop) ORDER BY id;
#> id: int, s: decimal, c: bigint
#> | 1 | 5 | 3 |
#> | 2 | 12 | 3 |
#> | 3 | 14 | 3 |
#> | 4 | NULL | 2 |
#> | 5 | 2 | 2 |
#> | 6 | 1 | 2 |
#> | 7 | 10 | 2 |

-- Windows see the rows that HAVING leaves, and come before DISTINCT, ORDER BY and LIMIT.
SELECT size, SUM(units) AS s, SUM(SUM(units)) OVER () AS total, RANK() OVER (ORDER BY COUNT(units), MAX(id)) AS r FROM sale GROUP BY size HAVING s > 7 ORDER BY r;
#> size: char, s: decimal, total: decimal, r: bigint
#> | small | 8 | 24 | 1 |
#> | large | 16 | 24 | 2 |
SELECT RANK() OVER (ORDER BY SUM(units)) AS r FROM sale;
#> r: bigint
#> | 1 |
SELECT DISTINCT COUNT(*) OVER (PARTITION BY shop) AS n FROM sale ORDER BY n;
#> n: bigint
#> | 2 |
#> | 3 |
SELECT id, COUNT(*) OVER () AS n FROM sale ORDER BY id LIMIT 2;
#> id: int, n: bigint
#> | 1 | 7 |
#> | 2 | 7 |
SELECT id, 1 + ROW_NUMBER() OVER (ORDER BY price) AS n FROM sale ORDER BY n DESC LIMIT 2;
#> id: int, n: bigint
#> | 4 | 8 |
#> | 5 | 7 |
SELECT id FROM sale ORDER BY SUM(price) OVER (PARTITION BY shop), id;
#> id: int
#> | 6 |
#> | 7 |
#> | 1 |
#> | 2 |
#> | 3 |
#> | 4 |
#> | 5 |
SELECT id, price * 2 AS p, RANK() OVER (ORDER BY -p) AS r FROM sale ORDER BY id;
#> id: int, p: decimal, r: bigint
#> | 1 | 3.00 | 5 |
#> | 2 | 4.50 | 4 |
#> | 3 | 0.20 | 6 |
#> | 4 | 18.00 | 1 |
#> | 5 | 8.00 | 2 |
#> | 6 | 6.66 | 3 |
#> | 7 | 0.02 | 7 |

-- A condition outside does not change what a window sees.
SELECT id FROM (SELECT id, ROW_NUMBER() OVER (PARTITION BY shop ORDER BY price DESC) AS n FROM sale) AS s WHERE n = 1 ORDER BY id;
#> id: int
#> | 2 |
#> | 4 |
#> | 6 |
SELECT * FROM (SELECT id, shop, COUNT(*) OVER (PARTITION BY shop) AS n FROM sale) AS s WHERE shop = 'a' AND id > 1 ORDER BY id;
#> id: int, shop: varchar, n: bigint
#> | 2 | A | 3 |
#> | 3 | a | 3 |
-- MySQL filters too early here, and counts 1.
-- @rutile
SELECT * FROM (SELECT id, COUNT(*) OVER (PARTITION BY shop) AS n, shop FROM sale) AS s WHERE HEX(shop) = '41';
#> id: int, n: bigint, shop: varchar
#> | 2 | 3 | A |
SELECT id, (SELECT SUM(b.units + a.id) OVER () FROM sale AS b WHERE b.shop = a.shop LIMIT 1) AS s FROM sale AS a ORDER BY id;
#> id: int, s: decimal
#> | 1 | 22 |
#> | 2 | 25 |
#> | 3 | 28 |
#> | 4 | 6 |
#> | 5 | 7 |
#> | 6 | NULL |
#> | 7 | NULL |
-- MySQL refuses this one.
-- @rutile
SELECT id FROM sale AS a WHERE id IN (SELECT COUNT(*) OVER () FROM sale AS b WHERE b.shop = a.shop) ORDER BY id;
#> id: int
#> | 3 |
SELECT id FROM sale WHERE (SELECT MAX(id) OVER () FROM sale LIMIT 1) BETWEEN id AND id + 1 ORDER BY id;
#> id: int
#> | 6 |
#> | 7 |

-- Counts may be parameters and variables.
SET @two = 2, @none = 0;
PREPARE tiles FROM 'SELECT id, NTILE(?) OVER (ORDER BY id) AS t, SUM(id) OVER (ORDER BY id ROWS ? PRECEDING) AS s FROM sale ORDER BY id';
EXECUTE tiles USING @two, @two;
#> id: int, t: bigint, s: decimal
#> | 1 | 1 | 1 |
#> | 2 | 1 | 3 |
#> | 3 | 1 | 6 |
#> | 4 | 1 | 9 |
#> | 5 | 2 | 12 |
#> | 6 | 2 | 15 |
#> | 7 | 2 | 18 |
SELECT id, LAG(id, @two) OVER (ORDER BY id) AS l FROM sale ORDER BY id;
#> id: int, l: bigint
#> | 1 | NULL |
#> | 2 | NULL |
#> | 3 | 1 |
#> | 4 | 2 |
#> | 5 | 3 |
#> | 6 | 4 |
#> | 7 | 5 |
SELECT NTILE(@none) OVER () FROM sale;
#> error 1210
SELECT NTILE(0) OVER () FROM sale;
#> error 1210
SELECT LAG(id, @unset) OVER () FROM sale;
#> error 1210
SELECT NTH_VALUE(id, 0) OVER () FROM sale;
#> error 1210
SELECT NTH_VALUE(id, 1.5) OVER () FROM sale;
#> error 1210
SELECT NTH_VALUE(id, id) OVER () FROM sale;
#> error 1210

-- Bad windows.
SELECT RANK() OVER w FROM sale;
#> error 3579
SELECT 1 FROM sale WINDOW a AS (b), b AS (a);
#> error 3580
SELECT 1 FROM sale WINDOW a AS (), A AS ();
#> error 3591
SELECT 1 FROM sale WINDOW a AS (), b AS (a PARTITION BY shop);
#> error 3581
SELECT RANK() OVER (a) FROM sale WINDOW a AS (ROWS 1 PRECEDING);
#> error 3582
SELECT RANK() OVER (a ORDER BY id) FROM sale WINDOW a AS (ORDER BY shop);
#> error 3583
SELECT RANK() OVER (ORDER BY 1) FROM sale;
#> error 3592
SELECT id AS i, RANK() OVER (PARTITION BY i) FROM sale;
#> error 1054
SELECT RANK() OVER (ORDER BY RANK() OVER ()) FROM sale;
#> error 3595
SELECT shop, RANK() OVER (ORDER BY id) FROM sale GROUP BY shop;
#> error 1055
SELECT shop, SUM(id) OVER () FROM sale GROUP BY shop;
#> error 1055

-- Calls out of place.
SELECT id FROM sale WHERE RANK() OVER () = 1;
#> error 3593
SELECT id FROM sale HAVING RANK() OVER () = 1;
#> error 3593
SELECT 1 FROM sale GROUP BY RANK() OVER ();
#> error 3593
SELECT SUM(RANK() OVER ()) FROM sale;
#> error 3593
SELECT SUM(RANK() OVER ()) OVER () FROM sale;
#> error 3593
SELECT RANK() OVER () AS r FROM sale HAVING r = 1;
#> error 3594
SELECT RANK() OVER () AS r FROM sale GROUP BY r;
#> error 1056
SELECT RANK() OVER () AS r, (SELECT r) FROM sale;
#> error 3594
UPDATE sale SET units = RANK() OVER ();
#> error 3593
SELECT SUM(DISTINCT id) OVER () FROM sale;
#> error 1235
SELECT GROUP_CONCAT(id) OVER () FROM sale;
#> error 1235
