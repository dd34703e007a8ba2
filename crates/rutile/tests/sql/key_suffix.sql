-- Ranges and order go on from the parts of a secondary index into the primary key.

CREATE TABLE t (id INT PRIMARY KEY, k INT, s VARCHAR(9), u INT, KEY (k DESC), KEY (s(1)), UNIQUE (u));
INSERT INTO t VALUES (-1, 1, 'ab', NULL), (2, 1, 'ac', NULL), (3, 2, 'ab', 3), (4, 1, 'b', NULL), (5, NULL, 'ab', 5), (6, 1, NULL, 6), (7, NULL, 'AB', NULL);
#> affected 7
-- @rutile
EXPLAIN SELECT id FROM t FORCE INDEX (k) WHERE k = 1 AND id > 2 ORDER BY id LIMIT 1;
#> EXPLAIN: varchar
#> | Limit: 1 (rows=1) |
#> |   Scan t using k, index only: k = 1 and id > 2 (rows=1) |
SELECT id FROM t FORCE INDEX (k) WHERE k = 1 AND id > 2 ORDER BY id LIMIT 1;
#> id: int
#> | 4 |
SELECT id FROM t FORCE INDEX (k) WHERE k = 1 AND id < 5.5 ORDER BY id DESC;
#> id: int
#> | 4 |
#> | 2 |
#> | -1 |
SELECT id FROM t FORCE INDEX (k) WHERE k IN (1, 2) AND id BETWEEN 2 AND 4 ORDER BY id;
#> id: int
#> | 2 |
#> | 3 |
#> | 4 |
SELECT id FROM t FORCE INDEX (k) WHERE k IS NULL AND id IN (4, 5, NULL);
#> id: int
#> | 5 |
SELECT id FROM t FORCE INDEX (k) WHERE k = 1 AND (id < 0 OR id > 4) ORDER BY id;
#> id: int
#> | -1 |
#> | 6 |
SELECT id FROM t FORCE INDEX (s) WHERE s = 'ab' AND id >= 2 ORDER BY id;
#> id: int
#> | 3 |
#> | 5 |
#> | 7 |
SELECT id FROM t FORCE INDEX (u) WHERE u IS NULL AND id > 2 ORDER BY id;
#> id: int
#> | 4 |
#> | 7 |
SELECT id FROM t FORCE INDEX (u) WHERE u = 3 AND id > 3;
#> id: int

-- A page locks no earlier row.
BEGIN;
SELECT id FROM t FORCE INDEX (k) WHERE k = 1 AND id > 2 ORDER BY id LIMIT 1 FOR UPDATE;
#> id: int
#> | 4 |
-- @connection b
DELETE FROM t WHERE id = -1;
#> affected 1
INSERT INTO t VALUES (3000, 1, 'z', 9);
#> affected 1
DELETE FROM t WHERE id = 4;
#> blocks
-- @connection a
COMMIT;
#> b resumes: affected 1

CREATE TABLE c (tenant INT, name VARCHAR(9), k INT, PRIMARY KEY (tenant, name DESC), KEY tk (tenant, k), KEY (k));
INSERT INTO c VALUES (1, 'a', 1), (1, 'B', 1), (1, 'ba', 1), (1, 'c', 2), (2, 'b', 1), (2, 'd', 1);
#> affected 6
SELECT name FROM c FORCE INDEX (tk) WHERE tenant = 1 AND k = 1 AND name > 'a' ORDER BY name;
#> name: varchar
#> | B |
#> | ba |
SELECT name FROM c FORCE INDEX (tk) WHERE tenant = 1 AND k = 1 AND name LIKE 'b%' ORDER BY name DESC;
#> name: varchar
#> | ba |
#> | B |
SELECT tenant, name FROM c FORCE INDEX (tk) WHERE tenant IN (1, 2) AND k = 1 AND name <= 'b' ORDER BY 1, 2;
#> tenant: int, name: varchar
#> | 1 | a |
#> | 1 | B |
#> | 2 | b |
SELECT tenant, name FROM c FORCE INDEX (k) WHERE k = 1 AND tenant IN (1, 2) AND name = 'b' ORDER BY 1;
#> tenant: int, name: varchar
#> | 1 | B |
#> | 2 | b |
