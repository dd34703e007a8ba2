-- Answers that are Rutile's own: its plans, and what it refuses.

CREATE TABLE t (id INT PRIMARY KEY, k INT, v INT, KEY (k));
INSERT INTO t VALUES (1, 1, 1), (2, 2, 2), (3, 3, 3);
#> affected 3
-- @rutile
EXPLAIN SELECT v FROM t WHERE id = 2;
#> EXPLAIN: varchar
#> | Scan t using PRIMARY: id = 2 (rows=1) |
-- @rutile
EXPLAIN DELETE FROM t WHERE k = 2;
#> EXPLAIN: varchar
#> | Delete from t |
#> |   Scan t using k, for update: k = 2 (rows=1) |
EXPLAIN SELECT missing FROM t;
#> error 1054
SELECT COUNT(*) FROM t;
#> COUNT(*): bigint
#> | 3 |

-- A setting that would change results is refused, not ignored.
-- @rutile
SET sql_auto_is_null = 1;
#> error 1235
SET sql_auto_is_null = 0;
