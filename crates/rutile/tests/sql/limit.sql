-- Rows beyond a LIMIT have no effect: no error, no warning and no assignment.

CREATE TABLE t (id INT PRIMARY KEY, n BIGINT, s VARCHAR(5));
INSERT INTO t VALUES (1, 1, '1'), (2, 2, '2'), (3, 3, '3'), (4, 4, '4'), (5, 9223372036854775807, 'x');
#> affected 5
SELECT id FROM t ORDER BY id LIMIT 0;
#> id: int
SELECT id FROM t ORDER BY id LIMIT 1, 2;
#> id: int
#> | 2 |
#> | 3 |
SELECT id FROM t ORDER BY id DESC LIMIT 2 OFFSET 4;
#> id: int
#> | 1 |
SELECT id FROM t ORDER BY n DESC LIMIT 3, 18446744073709551615;
#> id: int
#> | 2 |
#> | 1 |
SELECT id FROM t ORDER BY n LIMIT 18446744073709551615, 18446744073709551615;
#> id: int
SELECT id FROM t LIMIT -1;
#> error 1064
SELECT n + 1 FROM t LIMIT 4;
#> n + 1: bigint
#> | 2 |
#> | 3 |
#> | 4 |
#> | 5 |
SELECT n + 1 FROM t LIMIT 5;
#> error 1690
SELECT id FROM t WHERE n + 1 > 4 LIMIT 1;
#> id: int
#> | 4 |
SELECT id FROM t WHERE s > 2 LIMIT 2;
#> id: int
#> | 3 |
#> | 4 |
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
SELECT id FROM t WHERE s > 2 LIMIT 3;
#> id: int
#> | 3 |
#> | 4 |
SHOW WARNINGS;
#> Level: varchar, Code: int, Message: varchar
#> | Warning | 1292 | Truncated incorrect DOUBLE value: 'x' |
SELECT IF(id < 5, n + 1, 0) AS safe, id = 5 OR n + 1 > 0 AS also FROM t;
#> safe: bigint, also: bigint
#> | 0 | 1 |
#> | 2 | 1 |
#> | 3 | 1 |
#> | 4 | 1 |
#> | 5 | 1 |
SELECT EXISTS (SELECT 1 FROM t WHERE n + 1 = 3) AS found;
#> found: bigint
#> | 1 |
SELECT (SELECT id FROM t ORDER BY n DESC LIMIT 1) AS one;
#> one: int
#> | 5 |
SELECT (SELECT id FROM t LIMIT 2) AS two;
#> error 1242
SELECT COUNT(*) FROM t LIMIT 1, 1;
#> COUNT(*): bigint
SELECT DISTINCT id DIV 2 AS half FROM t ORDER BY half LIMIT 1, 5;
#> half: bigint
#> | 1 |
#> | 2 |
SELECT * FROM (SELECT id FROM t ORDER BY id LIMIT 3) d WHERE id > 1 ORDER BY id DESC LIMIT 1;
#> id: int
#> | 3 |
(SELECT id FROM t ORDER BY id LIMIT 2) UNION ALL (SELECT id FROM t ORDER BY id DESC LIMIT 2) ORDER BY id LIMIT 1, 2;
#> id: int
#> | 2 |
#> | 4 |
SELECT a.id, b.id FROM t a JOIN t b ON a.id < b.id ORDER BY a.id DESC, b.id LIMIT 2;
#> id: int, id: int
#> | 4 | 5 |
#> | 3 | 4 |
SELECT FOUND_ROWS();
#> FOUND_ROWS(): bigint
#> | 2 |
UPDATE t SET n = n + 1 LIMIT 4;
#> affected 4
DELETE FROM t WHERE s > 1 LIMIT 2;
#> affected 2
SET @seen = 0;
SELECT @seen := @seen + 1 AS seen FROM t LIMIT 2;
#> seen: bigint
#> | 1 |
#> | 2 |
SELECT @seen;
#> @seen: bigint
#> | 2 |
