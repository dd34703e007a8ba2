-- GET_LOCK and its family.
-- @no restarts
SELECT GET_LOCK('one', 0) AS a, GET_LOCK('ONE', NULL) AS b, IS_FREE_LOCK('one') AS c;
#> a: bigint, b: bigint, c: bigint
#> | 1 | 1 | 0 |
SELECT IS_USED_LOCK('one') = CONNECTION_ID() AS own, IS_USED_LOCK('two') AS nobody;
#> own: bigint, nobody: bigint
#> | 1 | NULL |
SELECT GET_LOCK(NULL, 0);
#> error 3057
SELECT RELEASE_LOCK('');
#> error 3057
SELECT IS_FREE_LOCK(REPEAT('a', 65));
#> error 4163
ROLLBACK;
-- @connection b
SELECT GET_LOCK('one', 0) AS a, RELEASE_LOCK('one') AS b, RELEASE_LOCK('two') AS c;
#> a: bigint, b: bigint, c: bigint
#> | 0 | 0 | NULL |
SELECT GET_LOCK('two', -1) AS a, GET_LOCK('two', 0) AS b, GET_LOCK(3, 0) AS c;
#> a: bigint, b: bigint, c: bigint
#> | 1 | 1 | 1 |
SELECT RELEASE_ALL_LOCKS() AS freed, IS_FREE_LOCK('two') AS free;
#> freed: bigint, free: bigint
#> | 3 | 1 |
-- @connection a
SELECT RELEASE_LOCK('one') AS a, IS_FREE_LOCK('one') AS free;
#> a: bigint, free: bigint
#> | 1 | 0 |
SELECT RELEASE_LOCK('one') AS a, IS_FREE_LOCK('one') AS free, RELEASE_LOCK('one') AS again;
#> a: bigint, free: bigint, again: bigint
#> | 1 | 1 | NULL |
