-- Statistics tell the selective index from the others.
-- @no restarts

CREATE TABLE t (id INT PRIMARY KEY, status VARCHAR(9), user_id INT, v INT, KEY (status), KEY (user_id), KEY both_ (v, status));
INSERT INTO t WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 599)
SELECT i, ELT(i % 4 + 1, 'open', 'done', 'OPEN', 'Done'), i DIV 3, i % 5 FROM n;
#> affected 600

-- A plan that needs them gathers them.
SELECT id FROM t WHERE status = 'open' AND user_id = 8 ORDER BY id;
#> id: int
#> | 24 |
#> | 26 |
-- @rutile
EXPLAIN SELECT v FROM t WHERE status = 'open' AND user_id = 8;
#> EXPLAIN: varchar
#> | Project: t.v (rows=1) |
#> |   Filter: t.status = 'open' (rows=1) |
#> |     Scan t using user_id: user_id = 8 (rows=3) |
ANALYZE TABLE t;
#> Table: varchar, Op: varchar, Msg_type: varchar, Msg_text: mediumblob
#> | test.t | analyze | status | OK |
SELECT index_name, seq_in_index, cardinality FROM information_schema.STATISTICS WHERE table_schema = 'test' ORDER BY 1, 2;
#> INDEX_NAME: varchar, SEQ_IN_INDEX: int, CARDINALITY: bigint
#> | both_ | 1 | 5 |
#> | both_ | 2 | 10 |
#> | PRIMARY | 1 | 600 |
#> | status | 1 | 2 |
#> | user_id | 1 | 200 |

-- The table keeps its size, so only ANALYZE TABLE notices. The cached plan locks by the new index.
SELECT id FROM t WHERE status = 's1' AND user_id = 1 FOR UPDATE;
#> id: int
UPDATE t SET status = CONCAT('s', id), user_id = id % 2;
#> affected 600
ANALYZE TABLE t;
#> Table: varchar, Op: varchar, Msg_type: varchar, Msg_text: mediumblob
#> | test.t | analyze | status | OK |
-- @rutile
EXPLAIN SELECT v FROM t WHERE status = 's1' AND user_id = 1;
#> EXPLAIN: varchar
#> | Project: t.v (rows=1) |
#> |   Filter: t.user_id = 1 (rows=1) |
#> |     Scan t using status: status = 's1' (rows=1) |
BEGIN;
SELECT id FROM t WHERE status = 's1' AND user_id = 1 FOR UPDATE;
#> id: int
#> | 1 |
-- @connection b
SELECT id FROM t WHERE id = 3 FOR UPDATE NOWAIT;
#> id: int
#> | 3 |
-- @connection a
COMMIT;

-- A table that has grown is sampled again.
INSERT INTO t SELECT id + 1000 * copy, 'new', id + 1000 * copy, 0 FROM t, (SELECT 1 AS copy UNION SELECT 2) copies;
#> affected 1200
UPDATE t SET status = 'new';
#> affected 600
-- @rutile
EXPLAIN SELECT v FROM t WHERE status = 'new' AND user_id = 1008;
#> EXPLAIN: varchar
#> | Project: t.v (rows=1) |
#> |   Filter: t.status = 'new' (rows=1) |
#> |     Scan t using user_id: user_id = 1008 (rows=1) |
