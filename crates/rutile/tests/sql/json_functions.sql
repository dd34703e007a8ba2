CREATE TABLE t (id INT PRIMARY KEY, j JSON, p VARCHAR(20));
INSERT INTO t VALUES (1, '{"a": [1, 2, {"b": "x"}], "b": null, "c d": {"b": "xy"}}', '$.a[last]'), (2, '[1, [2, [3]], {"a": 4}]', '$[1 to 2]'), (3, '"x"', '$[0]'), (4, NULL, NULL);
#> affected 4

-- Paths
SELECT j->'$.a[2].b', j->>'$."c d".b', JSON_EXTRACT(j, p), j->'$.*', j->'$[*]' FROM t ORDER BY id;
#> j->'$.a[2].b': json, j->>'$."c d".b': longblob, JSON_EXTRACT(j, p): json, j->'$.*': json, j->'$[*]': json
#> | "x" | xy | {"b": "x"} | [[1, 2, {"b": "x"}], null, {"b": "xy"}] | NULL |
#> | NULL | NULL | [[2, [3]], {"a": 4}] | NULL | [1, [2, [3]], {"a": 4}] |
#> | NULL | NULL | "x" | NULL | NULL |
#> | NULL | NULL | NULL | NULL | NULL |
SELECT j->'$**.b', j->'$**[0]', j->'$[last-9 to last-1]', j->' $ [ last - 1 ] ', JSON_EXTRACT(j, '$[0]', '$[0]', '$.z') FROM t ORDER BY id;
#> j->'$**.b': json, j->'$**[0]': json, j->'$[last-9 to last-1]': json, j->' $ [ last - 1 ] ': json, JSON_EXTRACT(j, '$[0]', '$[0]', '$.z'): json
#> | [null, "x", "xy"] | [{"a": [1, 2, {"b": "x"}], "b": null, "c d": {"b": "xy"}}, 1, 2, {"b": "x"}, "x", null, {"b": "xy"}, "xy"] | NULL | NULL | [{"a": [1, 2, {"b": "x"}], "b": null, "c d": {"b": "xy"}}, {"a": [1, 2, {"b": "x"}], "b": null, "c d": {"b": "xy"}}] |
#> | NULL | [1, 2, 3, {"a": 4}, 4] | [1, [2, [3]]] | [2, [3]] | [1, 1] |
#> | NULL | ["x"] | NULL | NULL | ["x", "x"] |
#> | NULL | NULL | NULL | NULL | NULL |
SELECT JSON_EXTRACT('1', 'a');
#> error 3143
SELECT JSON_EXTRACT('1', '$**');
#> error 3143
SELECT JSON_EXTRACT('1', '$.1a');
#> error 3143
SELECT JSON_EXTRACT('1', '$[3 to 1]');
#> error 3143
SELECT JSON_EXTRACT('[', '$');
#> error 3141
SELECT JSON_EXTRACT(1, '$');
#> error 3146
SELECT JSON_EXTRACT(X'31', '$');
#> error 3144

-- Describing
SELECT JSON_LENGTH(j), JSON_LENGTH(j, p), JSON_DEPTH(j), JSON_KEYS(j), JSON_KEYS(j, '$[2]'), JSON_VALID(j), JSON_VALID(p), JSON_VALID(id) FROM t ORDER BY id;
#> JSON_LENGTH(j): bigint, JSON_LENGTH(j, p): bigint, JSON_DEPTH(j): bigint, JSON_KEYS(j): json, JSON_KEYS(j, '$[2]'): json, JSON_VALID(j): bigint, JSON_VALID(p): bigint, JSON_VALID(id): bigint
#> | 3 | 1 | 4 | ["a", "b", "c d"] | NULL | 1 | 0 | 0 |
#> | 3 | 2 | 4 | NULL | ["a"] | 1 | 0 | 0 |
#> | 1 | 1 | 1 | NULL | NULL | 1 | 0 | 0 |
#> | NULL | NULL | NULL | NULL | NULL | NULL | NULL | 0 |
SELECT JSON_KEYS('{}', '$[0]') AS a, JSON_SEARCH('"a"', 'one', 'a', NULL, '$[0]') AS b;
#> a: json, b: json
#> | NULL | NULL |
SELECT JSON_KEYS('{}', '$.*');
#> error 3149
SELECT JSON_PRETTY('[1, {"a": [], "b": {}}, [2]]') AS pretty;
#> pretty: longblob
#> | [\n  1,\n  {\n    "a": [],\n    "b": {}\n  },\n  [\n    2\n  ]\n] |

-- Building
SELECT JSON_OBJECT('k', j->'$[0]', id, p, 'k', NULL, 'j', '[1]'), JSON_ARRAY(), JSON_OBJECT(), JSON_QUOTE(p) FROM t ORDER BY id;
#> JSON_OBJECT('k', j->'$[0]', id, p, 'k', NULL, 'j', '[1]'): json, JSON_ARRAY(): json, JSON_OBJECT(): json, JSON_QUOTE(p): varchar
#> | {"1": "$.a[last]", "j": "[1]", "k": null} | [] | {} | "$.a[last]" |
#> | {"2": "$[1 to 2]", "j": "[1]", "k": null} | [] | {} | "$[1 to 2]" |
#> | {"3": "$[0]", "j": "[1]", "k": null} | [] | {} | "$[0]" |
#> | {"4": null, "j": "[1]", "k": null} | [] | {} | NULL |
SELECT JSON_UNQUOTE('"a\\tb\\u00e9"') AS a, JSON_UNQUOTE('"a') AS b, JSON_UNQUOTE(CAST('[1]' AS JSON)) AS c, JSON_QUOTE('"\\') AS d;
#> a: varchar, b: varchar, c: longblob, d: varchar
#> | a\tbé | "a | [1] | "\\"\\\\" |
SELECT JSON_OBJECT(NULL, 1);
#> error 3158
SELECT JSON_OBJECT(1);
#> error 1582
SELECT JSON_QUOTE(1);
#> error 3064
SELECT JSON_UNQUOTE('"\\x"');
#> error 3141
SELECT JSON_ARRAYAGG(j->'$[0]'), JSON_OBJECTAGG(id % 2, p) FROM t WHERE id > 1;
#> JSON_ARRAYAGG(j->'$[0]'): json, JSON_OBJECTAGG(id % 2, p): json
#> | [1, "x", null] | {"0": null, "1": "$[0]"} |
SELECT id, JSON_ARRAYAGG(p) FROM t GROUP BY id ORDER BY id;
#> id: int, JSON_ARRAYAGG(p): json
#> | 1 | ["$.a[last]"] |
#> | 2 | ["$[1 to 2]"] |
#> | 3 | ["$[0]"] |
#> | 4 | [null] |
SELECT JSON_ARRAYAGG(id), JSON_OBJECTAGG(id, j) FROM t WHERE id = 0;
#> JSON_ARRAYAGG(id): json, JSON_OBJECTAGG(id, j): json
#> | NULL | NULL |
SELECT JSON_OBJECTAGG(p, id) FROM t;
#> error 3158

-- Searching
SELECT JSON_CONTAINS(j, '3'), JSON_CONTAINS(j, '[[2], 1]'), JSON_CONTAINS(j, '{"a": 1}'), JSON_CONTAINS(j, '2.0', '$.a'), JSON_CONTAINS(j, '[1, 1, 1, 1, 1, 1, 1, 2, 3]') FROM t ORDER BY id;
#> JSON_CONTAINS(j, '3'): bigint, JSON_CONTAINS(j, '[[2], 1]'): bigint, JSON_CONTAINS(j, '{"a": 1}'): bigint, JSON_CONTAINS(j, '2.0', '$.a'): bigint, JSON_CONTAINS(j, '[1, 1, 1, 1, 1, 1, 1, 2, 3]'): bigint
#> | 0 | 0 | 1 | 1 | 0 |
#> | 1 | 1 | 0 | NULL | 1 |
#> | 0 | 0 | 0 | NULL | 0 |
#> | NULL | NULL | NULL | NULL | NULL |
SELECT JSON_CONTAINS_PATH(j, 'one', '$.z', '$**.b'), JSON_CONTAINS_PATH(j, 'ALL', '$[0]', '$[1]'), JSON_CONTAINS_PATH(j, 'one', '$[1]', NULL) FROM t ORDER BY id;
#> JSON_CONTAINS_PATH(j, 'one', '$.z', '$**.b'): bigint, JSON_CONTAINS_PATH(j, 'ALL', '$[0]', '$[1]'): bigint, JSON_CONTAINS_PATH(j, 'one', '$[1]', NULL): bigint
#> | 1 | 0 | NULL |
#> | 0 | 1 | 1 |
#> | 0 | 0 | NULL |
#> | NULL | NULL | NULL |
SELECT JSON_OVERLAPS(j, '{"b": null}'), JSON_OVERLAPS(j, '[{"a": 4}, "x"]'), JSON_OVERLAPS(j, '[9, 8, 7, 6, 5, 4, 3, 2, 1e0]'), 1 MEMBER OF (j), 'x' MEMBER OF (j) FROM t ORDER BY id;
#> JSON_OVERLAPS(j, '{"b": null}'): bigint, JSON_OVERLAPS(j, '[{"a": 4}, "x"]'): bigint, JSON_OVERLAPS(j, '[9, 8, 7, 6, 5, 4, 3, 2, 1e0]'): bigint, 1 MEMBER OF (j): bigint, 'x' MEMBER OF (j): bigint
#> | 1 | 0 | 0 | 0 | 0 |
#> | 0 | 1 | 1 | 1 | 0 |
#> | 0 | 1 | 0 | 0 | 1 |
#> | NULL | NULL | NULL | NULL | NULL |
SELECT JSON_SEARCH(j, 'all', 'x%'), JSON_SEARCH(j, 'one', 'x%'), JSON_SEARCH(j, 'all', 'X'), JSON_SEARCH(j, 'all', 'x|%', '|'), JSON_SEARCH(j, 'all', '_%', NULL, '$."c d"', '$') FROM t ORDER BY id;
#> JSON_SEARCH(j, 'all', 'x%'): json, JSON_SEARCH(j, 'one', 'x%'): json, JSON_SEARCH(j, 'all', 'X'): json, JSON_SEARCH(j, 'all', 'x\|%', '\|'): json, JSON_SEARCH(j, 'all', '_%', NULL, '$."c d"', '$'): json
#> | ["$.a[2].b", "$.\\"c d\\".b"] | "$.a[2].b" | NULL | NULL | ["$.\\"c d\\".b", "$.a[2].b"] |
#> | NULL | NULL | NULL | NULL | NULL |
#> | "$" | "$" | NULL | NULL | "$" |
#> | NULL | NULL | NULL | NULL | NULL |
SELECT JSON_SEARCH('1', 'some', 'a');
#> error 3154
SELECT JSON_SEARCH('"a"', 'one', 'a', 'ab');
#> error 1210

-- Changing
SELECT JSON_SET(j, '$.a[0]', 'n', '$.z', NULL, '$[5]', TRUE) AS a, JSON_INSERT(j, '$.b', 0, '$[last-5]', 0) AS b, JSON_REPLACE(j, '$.b', j->'$.a', '$[1][1]', 0) AS c FROM t ORDER BY id;
#> a: json, b: json, c: json
#> | [{"a": ["n", 2, {"b": "x"}], "b": null, "z": null, "c d": {"b": "xy"}}, true] | [0, {"a": [1, 2, {"b": "x"}], "b": null, "c d": {"b": "xy"}}] | {"a": [1, 2, {"b": "x"}], "b": [1, 2, {"b": "x"}], "c d": {"b": "xy"}} |
#> | [1, [2, [3]], {"a": 4}, true] | [0, 1, [2, [3]], {"a": 4}] | [1, [2, 0], {"a": 4}] |
#> | ["x", true] | [0, "x"] | "x" |
#> | NULL | NULL | NULL |
SELECT JSON_REMOVE(j, '$.a[0]', '$.b', '$[1][0]') AS a, JSON_ARRAY_APPEND(j, '$.b', 1, '$[1]', 2) AS b, JSON_ARRAY_INSERT(j, '$[last]', 0, '$.a[9]', 9) AS c FROM t ORDER BY id;
#> a: json, b: json, c: json
#> | {"a": [2, {"b": "x"}], "c d": {"b": "xy"}} | {"a": [1, 2, {"b": "x"}], "b": [null, 1], "c d": {"b": "xy"}} | {"a": [1, 2, {"b": "x"}, 9], "b": null, "c d": {"b": "xy"}} |
#> | [1, [[3]], {"a": 4}] | [1, [2, [3], 2], {"a": 4}] | [1, [2, [3]], 0, {"a": 4}] |
#> | "x" | "x" | "x" |
#> | NULL | NULL | NULL |
SELECT JSON_SET('1', '$', 2) AS a, JSON_SET('[1]', NULL, 1) AS b, JSON_REMOVE('1', '$[0]') AS c, JSON_REMOVE('{"a": 1}', '$.a[0]') AS d, JSON_SET('{}', '$.a.b', 1) AS e;
#> a: json, b: json, c: json, d: json, e: json
#> | 2 | NULL | 1 | {} | {} |
SELECT JSON_SET('1', '$[*]', 1);
#> error 3149
SELECT JSON_SET('1', '$', 1, '$');
#> error 1582
SELECT JSON_REMOVE('1', '$');
#> error 3153
SELECT JSON_ARRAY_INSERT('[]', '$.a', 1);
#> error 3165
SELECT JSON_MERGE_PRESERVE(j, '{"a": 5, "c d": {"e": 1}}') AS a, JSON_MERGE_PATCH(j, '{"a": null, "c d": {"e": {"f": null}}}') AS b, JSON_MERGE_PATCH(j, '1', '{}') AS c FROM t ORDER BY id;
#> a: json, b: json, c: json
#> | {"a": [1, 2, {"b": "x"}, 5], "b": null, "c d": {"b": "xy", "e": 1}} | {"b": null, "c d": {"b": "xy", "e": {}}} | {} |
#> | [1, [2, [3]], {"a": 4}, {"a": 5, "c d": {"e": 1}}] | {"c d": {"e": {}}} | {} |
#> | ["x", {"a": 5, "c d": {"e": 1}}] | {"c d": {"e": {}}} | {} |
#> | NULL | NULL | {} |
UPDATE t SET j = JSON_SET(j, '$.b', id) WHERE id < 3;
#> affected 1
SELECT j->'$.b' FROM t ORDER BY id;
#> j->'$.b': json
#> | 1 |
#> | NULL |
#> | NULL |
#> | NULL |

-- JSON_VALUE
SELECT JSON_VALUE(j, '$.a[2].b') AS a, JSON_VALUE(j, '$[1]') AS b, JSON_VALUE(j, '$[*]' DEFAULT 'none' ON EMPTY DEFAULT 'many' ON ERROR) AS c, JSON_VALUE(j, '$[0]' RETURNING SIGNED DEFAULT -1 ON ERROR) AS d FROM t ORDER BY id;
#> a: varchar, b: varchar, c: varchar, d: bigint
#> | x | NULL | none | -1 |
#> | NULL | [2, [3]] | many | 1 |
#> | NULL | NULL | none | -1 |
#> | NULL | NULL | NULL | NULL |
SELECT JSON_VALUE('1.26', '$' RETURNING DECIMAL(3, 1)) AS a, JSON_VALUE('"abc"', '$' RETURNING CHAR(2)) AS b, JSON_VALUE('"2020-01-02"', '$' RETURNING DATE) AS c, JSON_VALUE('-1', '$' RETURNING UNSIGNED) AS d, JSON_VALUE('null', '$' RETURNING JSON) AS e, JSON_VALUE('[1]', '$' RETURNING JSON) AS f, JSON_VALUE('[', '$') AS g;
#> a: decimal, b: varchar, c: date, d: bigint, e: json, f: json, g: varchar
#> | 1.3 | NULL | 2020-01-02 | NULL | NULL | [1] | NULL |
SELECT JSON_VALUE('1', '$.a' ERROR ON EMPTY);
#> error 3966
SELECT JSON_VALUE('[1, 2]', '$[*]' ERROR ON ERROR);
#> error 3967
SELECT JSON_VALUE('"x"', '$' RETURNING SIGNED ERROR ON ERROR);
#> error 1690
CREATE TABLE g (j JSON, n INT AS (JSON_VALUE(j, '$.n' RETURNING SIGNED DEFAULT 5 ON EMPTY ERROR ON ERROR)));
INSERT INTO g (j) VALUES ('{"n": 1}'), ('{}');
#> affected 2
INSERT INTO g (j) VALUES ('{"n": "x"}');
#> error 1690
SELECT n FROM g ORDER BY n;
#> n: int
#> | 1 |
#> | 5 |
