-- SQL_CALC_FOUND_ROWS.
CREATE TABLE item (id INT PRIMARY KEY, kind INT);
INSERT INTO item VALUES (1, 1), (2, 1), (3, 2), (4, 2), (5, 3);
#> affected 5

SELECT SQL_CALC_FOUND_ROWS id FROM item WHERE id > 1 ORDER BY id LIMIT 1, 2;
#> id: int
#> | 3 |
#> | 4 |
SELECT FOUND_ROWS();
#> FOUND_ROWS(): bigint
#> | 4 |
SELECT SQL_CALC_FOUND_ROWS id + 1 FROM item ORDER BY kind DESC LIMIT 1;
#> id + 1: bigint
#> | 6 |
SELECT FOUND_ROWS();
#> FOUND_ROWS(): bigint
#> | 5 |
SELECT SQL_CALC_FOUND_ROWS DISTINCT kind FROM item LIMIT 0;
#> kind: int
SELECT FOUND_ROWS();
#> FOUND_ROWS(): bigint
#> | 3 |
SELECT SQL_CALC_FOUND_ROWS kind FROM item GROUP BY kind HAVING COUNT(*) > 1 LIMIT 9, 1;
#> kind: int
SELECT FOUND_ROWS();
#> FOUND_ROWS(): bigint
#> | 2 |
SELECT SQL_CALC_FOUND_ROWS id FROM item UNION ALL SELECT kind FROM item ORDER BY 1 LIMIT 1;
#> id: int
#> | 1 |
SELECT FOUND_ROWS();
#> FOUND_ROWS(): bigint
#> | 10 |
-- Only the outermost limit is lifted.
SELECT SQL_CALC_FOUND_ROWS * FROM (SELECT id FROM item ORDER BY id LIMIT 2) AS s;
#> id: int
#> | 1 |
#> | 2 |
SELECT FOUND_ROWS();
#> FOUND_ROWS(): bigint
#> | 2 |
SELECT id FROM item ORDER BY id LIMIT 1;
#> id: int
#> | 1 |
SELECT FOUND_ROWS();
#> FOUND_ROWS(): bigint
#> | 1 |

SELECT * FROM (SELECT SQL_CALC_FOUND_ROWS 1) AS s;
#> error 1234
SELECT 1 UNION SELECT SQL_CALC_FOUND_ROWS 2;
#> error 1234
