-- Text is normalised
SELECT CAST('{"b": 1, "aa": [true, null], "a": "é\\n\\u0001\\/", "b": 3}' AS JSON) AS j;
#> j: json
#> | {"a": "é\\n\\u0001/", "b": 3, "aa": [true, null]} |
SELECT CAST('[-0, -0.0, 1.0, 1e2, 1e15, 1e-7, 1e-16, 0.1, 1.5e300, 18446744073709551615, -9223372036854775808]' AS JSON) AS j;
#> j: json
#> | [0, -0.0, 1.0, 100.0, 1e15, 0.0000001, 1e-16, 0.1, 1.5e300, 18446744073709551615, -9223372036854775808] |
SELECT JSON_TYPE('-0') AS a, JSON_TYPE('4294967295') AS b, JSON_TYPE('4294967296') AS c, JSON_TYPE('1.0') AS d, JSON_TYPE('null') AS e, JSON_TYPE('{}') AS f;
#> a: varchar, b: varchar, c: varchar, d: varchar, e: varchar, f: varchar
#> | INTEGER | INTEGER | UNSIGNED INTEGER | DOUBLE | \x4eULL | OBJECT |
SELECT CAST('' AS JSON);
#> error 3141
SELECT CAST('[1,]' AS JSON);
#> error 3141
SELECT CAST('"\\ud800"' AS JSON);
#> error 3141
SELECT JSON_DEPTH(CONCAT(REPEAT('[', 100), '1', REPEAT(']', 100))) AS depth;
#> depth: bigint
#> | 101 |
SELECT JSON_DEPTH(CONCAT(REPEAT('[', 101), REPEAT(']', 101)));
#> error 3157

-- SQL values keep their types
CREATE TABLE s (b BIT(9), y YEAR, f FLOAT, e ENUM('a'), bl BLOB, vb VARBINARY(4), ts TIMESTAMP(2), ti TIME, d DECIMAL(6, 2), l CHAR(1) CHARACTER SET latin1);
INSERT INTO s VALUES (5, 2020, 1.1, 'a', 'x', 'x', '2020-01-01 01:02:03', '-1:2:3', 1.5, 'é');
#> affected 1
CREATE TABLE t (id INT PRIMARY KEY, j JSON);
INSERT INTO t SELECT 0, JSON_ARRAY(b, y, f, e, bl, vb, ts, ti, d, l, DATE '2020-01-02', 1 / 3) FROM s;
#> affected 1
SELECT j, JSON_TYPE(j->'$[0]') AS a, JSON_TYPE(j->'$[4]') AS b, JSON_TYPE(j->'$[6]') AS c, JSON_TYPE(j->'$[8]') AS d, j->>'$[10]' AS e FROM t;
#> j: json, a: varchar, b: varchar, c: varchar, d: varchar, e: longblob
#> | ["base64:type16:AAU=", 2020, 1.100000023841858, "a", "base64:type252:eA==", "base64:type15:eA==", "2020-01-01 01:02:03.000000", "-01:02:03.000000", 1.50, "é", "2020-01-02", 0.333333333] | BIT | BLOB | TIMESTAMP | DECIMAL | 2020-01-02 |
SELECT JSON_ARRAY(TRUE, 1 = 0, 1, 1 IS NULL, IF(1, TRUE, FALSE), 'a' LIKE 'a', JSON_VALID('1'), EXISTS (SELECT 1)) AS j, CAST(TRUE AS JSON) AS k;
#> j: json, k: json
#> | [true, false, 1, false, 1, true, true, true] | true |
SELECT JSON_ARRAY(REPEAT(X'31', 60)) AS j;
#> j: json
#> | ["base64:type15:MTExMTExMTExMTExMTExMTExMTExMTExMTExMTExMTExMTExMTExMTExMTExMTExMTExMTExMTEx\\nMTEx"] |

-- Columns
DELETE FROM t;
#> affected 1
INSERT INTO t VALUES (1, '1'), (2, '1.0'), (3, '"a"'), (4, '"B"'), (5, 'null'), (6, NULL), (7, 'true'), (8, '[2]'), (9, '[1, 1]'), (10, '{"a": 1}'), (11, '-2.5'), (12, CAST(1.00 AS JSON));
#> affected 12
INSERT INTO t VALUES (20, 1);
#> error 3140
INSERT IGNORE INTO t VALUES (20, '[1,');
#> error 3140
INSERT INTO t VALUES (20, X'31');
#> error 3144
CREATE TABLE u (j JSON, KEY (j));
#> error 3152
CREATE TABLE u (j JSON PRIMARY KEY);
#> error 3152
CREATE TABLE u (j JSON DEFAULT '1');
#> error 1101
CREATE TABLE u (j JSON NOT NULL, k JSON DEFAULT (JSON_ARRAY()), n INT AS (k->'$[0]'), v CHAR(3) AS (k->>'$[1]') STORED, KEY (n));
SHOW CREATE TABLE u;
#> Table: varchar, Create Table: varchar
#> | u | CREATE TABLE `u` (\n  `j` json NOT NULL,\n  `k` json DEFAULT (json_array()),\n  `n` int GENERATED ALWAYS AS (json_extract(`k`,_utf8mb4'$[0]')) VIRTUAL,\n  `v` char(3) GENERATED ALWAYS AS (json_unquote(json_extract(`k`,_utf8mb4'$[1]'))) STORED,\n  KEY `n` (`n`)\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
INSERT IGNORE INTO u () VALUES ();
#> affected 1
INSERT INTO u (j, k) VALUES ('1', '[7, "x"]');
#> affected 1
SELECT * FROM u ORDER BY n;
#> j: json, k: json, n: int, v: char
#> | null | [] | NULL | NULL |
#> | 1 | [7, "x"] | 7 | x |
SELECT v FROM u WHERE n = 7;
#> v: char
#> | x |
CREATE TABLE c SELECT j, JSON_ARRAY(id) AS a FROM t WHERE id = 10;
#> affected 1
SHOW CREATE TABLE c;
#> Table: varchar, Create Table: varchar
#> | c | CREATE TABLE `c` (\n  `j` json DEFAULT NULL,\n  `a` json DEFAULT NULL\n) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci |
ALTER TABLE c MODIFY j TEXT;
#> affected 1
SELECT j, LENGTH(j) FROM c;
#> j: blob, LENGTH(j): bigint
#> | {"a": 1} | 8 |
ALTER TABLE c MODIFY j JSON, ADD n JSON NOT NULL;
#> affected 1
SELECT j->'$.a', n FROM c;
#> j->'$.a': json, n: json
#> | 1 | null |

-- Comparing, sorting and grouping
SELECT id FROM t ORDER BY j, id;
#> id: int
#> | 6 |
#> | 5 |
#> | 11 |
#> | 1 |
#> | 2 |
#> | 12 |
#> | 4 |
#> | 3 |
#> | 10 |
#> | 8 |
#> | 9 |
#> | 7 |
SELECT id FROM t ORDER BY j DESC, id LIMIT 4;
#> id: int
#> | 7 |
#> | 9 |
#> | 8 |
#> | 10 |
SELECT MIN(id), COUNT(*) FROM t GROUP BY j ORDER BY 1;
#> MIN(id): int, COUNT(*): bigint
#> | 1 | 3 |
#> | 3 | 1 |
#> | 4 | 1 |
#> | 5 | 1 |
#> | 6 | 1 |
#> | 7 | 1 |
#> | 8 | 1 |
#> | 9 | 1 |
#> | 10 | 1 |
#> | 11 | 1 |
SELECT MIN(j), MAX(j), COUNT(DISTINCT j) FROM t;
#> MIN(j): json, MAX(j): json, COUNT(DISTINCT j): bigint
#> | null | true | 9 |
SELECT a.id, b.id FROM t a JOIN t b ON a.j = b.j AND a.id < b.id ORDER BY 1, 2;
#> id: int, id: int
#> | 1 | 2 |
#> | 1 | 12 |
#> | 2 | 12 |
SELECT id, j = 1, j < 'a', j = TRUE, j <=> NULL, j > CAST('[1, 2]' AS JSON), j IN (1, 'B') FROM t ORDER BY id;
#> id: int, j = 1: bigint, j < 'a': bigint, j = TRUE: bigint, j <=> NULL: bigint, j > CAST('[1, 2]' AS JSON): bigint, j IN (1, 'B'): bigint
#> | 1 | 1 | 1 | 0 | 0 | 0 | 1 |
#> | 2 | 1 | 1 | 0 | 0 | 0 | 1 |
#> | 3 | 0 | 0 | 0 | 0 | 0 | 0 |
#> | 4 | 0 | 1 | 0 | 0 | 0 | 1 |
#> | 5 | 0 | 1 | 0 | 0 | 0 | 0 |
#> | 6 | NULL | NULL | NULL | 1 | NULL | NULL |
#> | 7 | 0 | 0 | 1 | 0 | 1 | 0 |
#> | 8 | 0 | 0 | 0 | 0 | 1 | 0 |
#> | 9 | 0 | 0 | 0 | 0 | 0 | 0 |
#> | 10 | 0 | 0 | 0 | 0 | 0 | 0 |
#> | 11 | 0 | 1 | 0 | 0 | 0 | 0 |
#> | 12 | 1 | 1 | 0 | 0 | 0 | 1 |
SELECT id FROM t WHERE j IN (SELECT 'a' UNION SELECT 'b') ORDER BY id;
#> id: int
#> | 3 |
SELECT CAST('{"z": 2}' AS JSON) < CAST('{"a": 1, "b": 1}' AS JSON) AS a, CAST(0.1 AS JSON) = CAST('0.1' AS JSON) AS b, CAST('9223372036854775807' AS JSON) < CAST('9.223372036854776e18' AS JSON) AS c;
#> a: bigint, b: bigint, c: bigint
#> | 1 | 1 | 1 |
SELECT id FROM t WHERE id IN (1, 11) AND j BETWEEN -3 AND 0;
#> id: int
#> | 11 |
SELECT CASE j WHEN 'a' THEN 1 WHEN '"a"' THEN 2 END AS c, GREATEST(j, CAST('10' AS JSON)) = '10' AS g FROM t WHERE id = 3;
#> c: bigint, g: bigint
#> | 2 | 1 |
SELECT id FROM t WHERE JSON_EXTRACT(JSON_ARRAY(0, j), CONCAT('$[', id % 2, ']')) ORDER BY id;
#> id: int
#> | 1 |
#> | 3 |
#> | 5 |
#> | 7 |
#> | 9 |
#> | 11 |

-- Out of JSON
SELECT id, CAST(j AS SIGNED) AS i, j + 0 AS d, CAST(j AS DECIMAL(4, 1)) AS e, CAST(j AS CHAR) AS c, CONCAT(j, '!') AS s, HEX(j) AS h FROM t ORDER BY id;
#> id: int, i: bigint, d: double, e: decimal, c: longblob, s: longblob, h: longblob
#> | 1 | 1 | 1 | 1.0 | 1 | 1! | 31 |
#> | 2 | 1 | 1 | 1.0 | 1.0 | 1.0! | 312E30 |
#> | 3 | 0 | 0 | 0.0 | "a" | "a"! | 226122 |
#> | 4 | 0 | 0 | 0.0 | "B" | "B"! | 224222 |
#> | 5 | 0 | 0 | 0.0 | null | null! | 6E756C6C |
#> | 6 | NULL | NULL | NULL | NULL | NULL | NULL |
#> | 7 | 1 | 1 | 1.0 | true | true! | 74727565 |
#> | 8 | 0 | 0 | 0.0 | [2] | [2]! | 5B325D |
#> | 9 | 0 | 0 | 0.0 | [1, 1] | [1, 1]! | 5B312C20315D |
#> | 10 | 0 | 0 | 0.0 | {"a": 1} | {"a": 1}! | 7B2261223A20317D |
#> | 11 | -2 | -2.5 | -2.5 | -2.5 | -2.5! | 2D322E35 |
#> | 12 | 1 | 1 | 1.0 | 1.00 | 1.00! | 312E3030 |
SELECT CAST(CAST('"12abc"' AS JSON) AS SIGNED) AS a, CAST(CAST('"2020-01-02"' AS JSON) AS DATE) AS b, CAST(CAST('20200102' AS JSON) AS DATE) AS c, YEAR(CAST('"2020-01-02"' AS JSON)) AS d;
#> a: bigint, b: date, c: date, d: year
#> | 12 | 2020-01-02 | NULL | 2020 |
CREATE TABLE o (i INT, d DATE, v VARCHAR(9));
INSERT INTO o VALUES (CAST('"12"' AS JSON), CAST('"2020-01-02"' AS JSON), CAST('"a"' AS JSON));
#> affected 1
INSERT INTO o (i) VALUES (CAST('null' AS JSON));
#> error 3156
INSERT INTO o (d) VALUES (CAST('[]' AS JSON));
#> error 3156
SELECT * FROM o;
#> i: int, d: date, v: varchar
#> | 12 | 2020-01-02 | "a" |
SELECT COALESCE(j, 'x') AS a, IFNULL(j, JSON_ARRAY()) AS b FROM t WHERE id IN (3, 6) ORDER BY id;
#> a: longblob, b: json
#> | "a" | "a" |
#> | x | [] |
SET @j = JSON_ARRAY('é');
SELECT CONCAT(@j) = '["é"]' AS same, JSON_LENGTH(@j);
#> same: bigint, JSON_LENGTH(@j): bigint
#> | 1 | 1 |
SELECT j INTO @k FROM t WHERE id = 9;
#> affected 1
SELECT CONCAT(@k) = '[1, 1]' AS same;
#> same: bigint
#> | 1 |
SELECT LENGTH(j) FROM (SELECT j FROM t WHERE id = 3 UNION ALL SELECT 'text') d ORDER BY 1;
#> LENGTH(j): bigint
#> | 3 |
#> | 4 |
SELECT COUNT(*) FROM (SELECT j FROM t UNION SELECT JSON_ARRAY(2)) d;
#> COUNT(*): bigint
#> | 10 |
SELECT id, RANK() OVER (ORDER BY j) AS r, COUNT(*) OVER (PARTITION BY j) AS n, LAG(j) OVER (ORDER BY id) AS l, JSON_ARRAYAGG(j) OVER (ORDER BY id ROWS 1 PRECEDING) AS a FROM t WHERE id < 5 ORDER BY id;
#> id: int, r: bigint, n: bigint, l: json, a: json
#> | 1 | 1 | 2 | NULL | [1] |
#> | 2 | 1 | 2 | 1 | [1, 1.0] |
#> | 3 | 4 | 1 | 1.0 | [1.0, "a"] |
#> | 4 | 3 | 1 | "a" | ["a", "B"] |
SELECT j LIKE '"a%', UPPER(j) = '"A"', j + 1, j | 1, ABS(j), ROUND(j), FIELD(j, '1'), FROM_UNIXTIME(j) IS NULL FROM t WHERE id IN (1, 3) ORDER BY id;
#> j LIKE '"a%': bigint, UPPER(j) = '"A"': bigint, j + 1: double, j \| 1: bigint, ABS(j): double, ROUND(j): double, FIELD(j, '1'): bigint, FROM_UNIXTIME(j) IS NULL: bigint
#> | 0 | 0 | 2 | 1 | 1 | 1 | 1 | 0 |
#> | 1 | 1 | 1 | 1 | 0 | 0 | 0 | 0 |
