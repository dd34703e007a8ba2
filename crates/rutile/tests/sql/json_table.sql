CREATE TABLE t (id INT PRIMARY KEY, j JSON);
INSERT INTO t VALUES (1, '[{"n": 1, "a": [7, 8], "b": [9]}, {"n": 2, "a": []}]'), (2, '[]'), (3, NULL), (4, '[{"n": 4, "b": [1, [2, 3]]}]');
#> affected 4

-- Columns
SELECT * FROM JSON_TABLE('[{"a": 1}, {"a": "x"}, {"a": [1]}, {}, {"a": null}, {"a": 1.567}, {"a": true}, {"a": 300}, {"a": "2020-01-02"}]', '$[*]' COLUMNS (
    n FOR ORDINALITY, i TINYINT PATH '$.a' DEFAULT '7' ON EMPTY DEFAULT '9' ON ERROR, v VARCHAR(3) PATH '$.a' DEFAULT '"e"' ON ERROR,
    j JSON PATH '$.a', e INT EXISTS PATH '$.a', d DECIMAL(4, 1) PATH '$.a', t DATE PATH '$.a')) AS r ORDER BY n;
#> n: bigint, i: tinyint, v: varchar, j: json, e: int, d: decimal, t: date
#> | 1 | 1 | 1 | 1 | 1 | 1.0 | NULL |
#> | 2 | 9 | x | "x" | 1 | NULL | NULL |
#> | 3 | 9 | e | [1] | 1 | NULL | NULL |
#> | 4 | 7 | NULL | NULL | 0 | NULL | NULL |
#> | 5 | NULL | NULL | NULL | 1 | NULL | NULL |
#> | 6 | 2 | e | 1.567 | 1 | 1.6 | NULL |
#> | 7 | 1 | e | true | 1 | 1.0 | NULL |
#> | 8 | 9 | 300 | 300 | 1 | 300.0 | NULL |
#> | 9 | 9 | e | "2020-01-02" | 1 | NULL | 2020-01-02 |
SELECT * FROM JSON_TABLE('[[1, 2], [3]]', '$[*]' COLUMNS (i INT PATH '$[*]', j JSON PATH '$[*]')) r ORDER BY i;
#> i: int, j: json
#> | NULL | [1, 2] |
#> | 3 | 3 |
SELECT a = 'X', b = 'X' FROM JSON_TABLE('"x"', '$' COLUMNS (a CHAR(1) PATH '$', b CHAR(1) COLLATE utf8mb4_bin PATH '$')) r;
#> a = 'X': bigint, b = 'X': bigint
#> | 1 | 0 |

-- Nested paths, and the tables before it
SELECT id, r.* FROM t, JSON_TABLE(j, '$[*]' COLUMNS (NESTED PATH '$.a[*]' COLUMNS (m FOR ORDINALITY, a INT PATH '$'), n INT PATH '$.n',
    NESTED PATH '$.b[*]' COLUMNS (b JSON PATH '$', NESTED PATH '$[*]' COLUMNS (c INT PATH '$')))) r ORDER BY id, n, a, c;
#> id: int, m: bigint, a: int, n: int, b: json, c: int
#> | 1 | NULL | NULL | 1 | 9 | NULL |
#> | 1 | 1 | 7 | 1 | NULL | NULL |
#> | 1 | 2 | 8 | 1 | NULL | NULL |
#> | 1 | NULL | NULL | 2 | NULL | NULL |
#> | 4 | NULL | NULL | 4 | 1 | NULL |
#> | 4 | NULL | NULL | 4 | [2, 3] | 2 |
#> | 4 | NULL | NULL | 4 | [2, 3] | 3 |
SELECT id, n FROM t LEFT JOIN JSON_TABLE(t.j, '$[*].n' COLUMNS (n INT PATH '$')) r ON n > 1 ORDER BY id, n;
#> id: int, n: int
#> | 1 | 2 |
#> | 2 | NULL |
#> | 3 | NULL |
#> | 4 | 4 |
SELECT id, SUM(v) FROM t JOIN JSON_TABLE(j, '$[*]' COLUMNS (a JSON PATH '$.a')) r JOIN JSON_TABLE(a, '$[*]' COLUMNS (v INT PATH '$')) s GROUP BY id;
#> id: int, SUM(v): decimal
#> | 1 | 15 |
SELECT id, (SELECT COUNT(*) FROM JSON_TABLE(j, '$[*]' COLUMNS (n FOR ORDINALITY)) r) AS n FROM t ORDER BY id;
#> id: int, n: bigint
#> | 1 | 2 |
#> | 2 | 0 |
#> | 3 | 0 |
#> | 4 | 1 |
SELECT id FROM t WHERE id IN (SELECT v FROM JSON_TABLE('[1, 3]', '$[*]' COLUMNS (v INT PATH '$')) r) ORDER BY id;
#> id: int
#> | 1 |
#> | 3 |
SELECT id, EXISTS (SELECT 1 FROM JSON_TABLE(j, '$[*]' COLUMNS (n INT PATH '$.n')) r WHERE n = id) AS e FROM t ORDER BY id;
#> id: int, e: bigint
#> | 1 | 1 |
#> | 2 | 0 |
#> | 3 | 0 |
#> | 4 | 1 |
SELECT id FROM t WHERE id NOT IN (SELECT n FROM JSON_TABLE(j, '$[*]' COLUMNS (n INT PATH '$.n')) r) ORDER BY id;
#> id: int
#> | 2 |
#> | 3 |
WITH r AS (SELECT v FROM JSON_TABLE('[1, 2]', '$[*]' COLUMNS (v INT PATH '$')) r) SELECT * FROM r a JOIN r b ON a.v < b.v;
#> v: int, v: int
#> | 1 | 2 |
CREATE VIEW v AS SELECT id, n FROM t, JSON_TABLE(j, '$[*]' COLUMNS (n INT PATH '$.n')) r;
SELECT * FROM v WHERE n > 1 ORDER BY n;
#> id: int, n: int
#> | 1 | 2 |
#> | 4 | 4 |
UPDATE t, JSON_TABLE('[{"id": 2, "j": [5]}]', '$[*]' COLUMNS (id INT PATH '$.id', j JSON PATH '$.j')) r SET t.j = r.j WHERE t.id = r.id;
#> affected 1
SELECT j FROM t WHERE id = 2;
#> j: json
#> | [5] |

-- Errors
SELECT * FROM JSON_TABLE('{}', '$' COLUMNS (i INT PATH '$.a' ERROR ON EMPTY)) r;
#> error 3665
SELECT * FROM JSON_TABLE('[1]', '$' COLUMNS (i INT PATH '$' ERROR ON ERROR)) r;
#> error 3666
SELECT * FROM JSON_TABLE('"x"', '$' COLUMNS (i INT PATH '$' ERROR ON ERROR)) r;
#> error 3156
SELECT * FROM JSON_TABLE('300', '$' COLUMNS (i TINYINT PATH '$' ERROR ON ERROR)) r;
#> error 3669
SELECT * FROM JSON_TABLE('1', '$' COLUMNS (i INT PATH '$' DEFAULT 'x' ON EMPTY)) r;
#> error 3141
SELECT * FROM JSON_TABLE('1', '$' COLUMNS (i INT PATH '$' DEFAULT '[1]' ON EMPTY)) r;
#> error 1067
SELECT * FROM JSON_TABLE('1', '$' COLUMNS (i INT PATH '$', i FOR ORDINALITY)) r;
#> error 1060
SELECT * FROM JSON_TABLE('1', '$' COLUMNS (i INT PATH '$'));
#> error 3667
SELECT * FROM JSON_TABLE('[', '$' COLUMNS (i INT PATH '$')) r;
#> error 3141
SELECT * FROM JSON_TABLE('1', 'x' COLUMNS (i INT PATH '$')) r;
#> error 3143
SELECT * FROM JSON_TABLE(j, '$' COLUMNS (i INT PATH '$')) r, t;
#> error 1054
SELECT * FROM t, JSON_TABLE(MAX(j), '$' COLUMNS (i INT PATH '$')) r;
#> error 1111
