-- WITH ROLLUP and GROUPING.
CREATE TABLE sale (id INT PRIMARY KEY, year BIGINT NOT NULL, shop VARCHAR(5), size ENUM('small', 'large') NOT NULL, units INT);
INSERT INTO sale VALUES (1, 2024, 'b', 'large', 5), (2, 2023, 'a', 'small', 7), (3, 2024, NULL, 'small', 7), (4, 2024, 'a', 'small', 1), (5, 2024, 'b', 'large', NULL);
#> affected 5

SELECT year, shop, SUM(units), COUNT(*) FROM sale GROUP BY year, shop WITH ROLLUP;
#> year: bigint, shop: varchar, SUM(units): decimal, COUNT(*): bigint
#> | 2023 | NULL | 7 | 1 |
#> | 2023 | a | 7 | 1 |
#> | 2024 | NULL | 13 | 4 |
#> | 2024 | NULL | 7 | 1 |
#> | 2024 | a | 1 | 1 |
#> | 2024 | b | 5 | 2 |
#> | NULL | NULL | 20 | 5 |
SELECT size, COUNT(DISTINCT units), AVG(units), LEFT(GROUP_CONCAT(id ORDER BY id DESC), 20) AS ids FROM sale GROUP BY size WITH ROLLUP;
#> size: char, COUNT(DISTINCT units): bigint, AVG(units): decimal, ids: varchar
#> | NULL | 3 | 5.0000 | 5,4,3,2,1 |
#> | large | 1 | 5.0000 | 5,1 |
#> | small | 2 | 5.0000 | 4,3,2 |
SELECT year, shop, GROUPING(year), GROUPING(shop), GROUPING(shop, year) FROM sale GROUP BY year, shop WITH ROLLUP;
#> year: bigint, shop: varchar, GROUPING(year): bigint, GROUPING(shop): bigint, GROUPING(shop, year): bigint
#> | 2023 | NULL | 0 | 1 | 2 |
#> | 2023 | a | 0 | 0 | 0 |
#> | 2024 | NULL | 0 | 0 | 0 |
#> | 2024 | NULL | 0 | 1 | 2 |
#> | 2024 | a | 0 | 0 | 0 |
#> | 2024 | b | 0 | 0 | 0 |
#> | NULL | NULL | 1 | 1 | 3 |
SELECT IF(GROUPING(shop), 'all', shop) AS s, COUNT(*) FROM sale GROUP BY shop WITH ROLLUP;
#> s: varchar, COUNT(*): bigint
#> | NULL | 1 |
#> | a | 2 |
#> | all | 5 |
#> | b | 2 |
SELECT year, COUNT(*) FROM sale WHERE id < 0 GROUP BY year WITH ROLLUP;
#> year: bigint, COUNT(*): bigint
-- The order of the rows, made visible.
SELECT ROW_NUMBER() OVER () AS n, shop, SUM(id) FROM sale GROUP BY shop, size WITH ROLLUP ORDER BY n;
#> n: bigint, shop: varchar, SUM(id): decimal
#> | 1 | NULL | 3 |
#> | 2 | NULL | 3 |
#> | 3 | a | 6 |
#> | 4 | a | 6 |
#> | 5 | b | 6 |
#> | 6 | b | 6 |
#> | 7 | NULL | 15 |

-- A key is NULL in a total, but not within an aggregate.
SELECT year, year + 1, year IS NULL, SUM(year), (SELECT year) AS y FROM sale GROUP BY year WITH ROLLUP;
#> year: bigint, year + 1: bigint, year IS NULL: bigint, SUM(year): decimal, y: bigint
#> | 2023 | 2024 | 0 | 2023 | 2023 |
#> | 2024 | 2025 | 0 | 8096 | 2024 |
#> | NULL | NULL | 1 | 10119 | NULL |
SELECT id % 2 AS odd, SUM(units + 1) FROM sale GROUP BY odd WITH ROLLUP;
#> odd: bigint, SUM(units + 1): decimal
#> | 0 | 10 |
#> | 1 | 14 |
#> | NULL | 24 |
SELECT 1 AS one, COUNT(*) FROM sale GROUP BY one WITH ROLLUP;
#> one: bigint, COUNT(*): bigint
#> | 1 | 5 |
#> | NULL | 5 |
SELECT year, GROUPING(year) FROM sale GROUP BY year, year WITH ROLLUP;
#> year: bigint, GROUPING(year): bigint
#> | 2023 | 0 |
#> | 2023 | 0 |
#> | 2024 | 0 |
#> | 2024 | 0 |
#> | NULL | 1 |

-- Later clauses see the totals.
SELECT year, shop, COUNT(*) FROM sale GROUP BY year, shop WITH ROLLUP HAVING GROUPING(shop) = 1;
#> year: bigint, shop: varchar, COUNT(*): bigint
#> | 2023 | NULL | 1 |
#> | 2024 | NULL | 4 |
#> | NULL | NULL | 5 |
SELECT year, shop, COUNT(*) FROM sale GROUP BY year, shop WITH ROLLUP HAVING shop IS NULL;
#> year: bigint, shop: varchar, COUNT(*): bigint
#> | 2023 | NULL | 1 |
#> | 2024 | NULL | 1 |
#> | 2024 | NULL | 4 |
#> | NULL | NULL | 5 |
SELECT year + 1 AS y, COUNT(*) FROM sale GROUP BY y WITH ROLLUP HAVING GROUPING(y);
#> y: bigint, COUNT(*): bigint
#> | NULL | 5 |
SELECT year, SUM(units) AS s FROM sale GROUP BY year WITH ROLLUP ORDER BY GROUPING(year) DESC, s LIMIT 2;
#> year: bigint, s: decimal
#> | NULL | 20 |
#> | 2023 | 7 |
SELECT DISTINCT shop FROM sale GROUP BY shop WITH ROLLUP ORDER BY shop;
#> shop: varchar
#> | NULL |
#> | a |
#> | b |
SELECT year, RANK() OVER (PARTITION BY GROUPING(year) ORDER BY SUM(units)) AS r FROM sale GROUP BY year WITH ROLLUP ORDER BY year;
#> year: bigint, r: bigint
#> | NULL | 1 |
#> | 2023 | 1 |
#> | 2024 | 2 |
SELECT * FROM (SELECT year, COUNT(*) AS n FROM sale GROUP BY year WITH ROLLUP) AS s WHERE year IS NULL OR year > 2023 ORDER BY year;
#> year: bigint, n: bigint
#> | NULL | 5 |
#> | 2024 | 4 |

SELECT id, units FROM sale GROUP BY id WITH ROLLUP;
#> error 1055
SELECT GROUPING(shop) FROM sale GROUP BY year WITH ROLLUP;
#> error 3602
SELECT GROUPING(year) FROM sale GROUP BY year;
#> error 1111
SELECT year FROM sale WHERE GROUPING(year) GROUP BY year WITH ROLLUP;
#> error 1111
SELECT 1 FROM sale GROUP BY GROUPING(year) WITH ROLLUP;
#> error 1056
