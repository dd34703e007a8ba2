-- LIKE reads only the part of an index that begins as the pattern does.

CREATE TABLE w (
  id INT PRIMARY KEY,
  plain VARCHAR(9),
  cased VARCHAR(9) COLLATE utf8mb4_0900_as_cs,
  padded VARCHAR(9) COLLATE utf8mb4_general_ci,
  raw VARBINARY(20),
  cut VARCHAR(9) COLLATE utf8mb4_bin,
  KEY (plain), KEY (cased DESC), KEY (padded), KEY (raw DESC), KEY (cut(2))
);
INSERT INTO w (id, plain) VALUES (1, 'ab'), (2, 'AB'), (3, 'áb'), (4, 'ab c'), (5, 'ab\tc'), (6, 'ab_'),
  (7, 'abc'), (8, 'a'), (9, ''), (10, NULL), (11, 'ac'), (12, 'ab😀'), (13, 'ab\0d');
#> affected 13
UPDATE w SET cased = plain, padded = plain, raw = plain, cut = plain;
#> affected 12

SELECT BIT_OR(1 << id) AS ids FROM w FORCE INDEX (plain) WHERE plain LIKE 'ab%';
#> ids: bigint
#> | 12542 |
SELECT BIT_OR(1 << id) AS ids FROM w FORCE INDEX (plain) WHERE plain LIKE 'ab %';
#> ids: bigint
#> | 16 |
SELECT BIT_OR(1 << id) AS ids FROM w FORCE INDEX (plain) WHERE plain LIKE 'ab\_';
#> ids: bigint
#> | 64 |
SELECT BIT_OR(1 << id) AS ids FROM w FORCE INDEX (plain) WHERE plain LIKE 'a_c';
#> ids: bigint
#> | 128 |
SELECT BIT_OR(1 << id) AS ids FROM w FORCE INDEX (plain) WHERE plain LIKE 'abc';
#> ids: bigint
#> | 128 |

SELECT BIT_OR(1 << id) AS ids FROM w FORCE INDEX (cased) WHERE cased LIKE 'ab%';
#> ids: bigint
#> | 12530 |
SELECT BIT_OR(1 << id) AS ids FROM w FORCE INDEX (cased) WHERE cased LIKE 'ab %';
#> ids: bigint
#> | 16 |
SELECT BIT_OR(1 << id) AS ids FROM w FORCE INDEX (cased) WHERE cased LIKE 'ab\_';
#> ids: bigint
#> | 64 |
SELECT BIT_OR(1 << id) AS ids FROM w FORCE INDEX (cased) WHERE cased LIKE 'a_c';
#> ids: bigint
#> | 128 |
SELECT BIT_OR(1 << id) AS ids FROM w FORCE INDEX (cased) WHERE cased LIKE 'abc';
#> ids: bigint
#> | 128 |

SELECT BIT_OR(1 << id) AS ids FROM w FORCE INDEX (padded) WHERE padded LIKE 'ab%';
#> ids: bigint
#> | 12542 |
SELECT BIT_OR(1 << id) AS ids FROM w FORCE INDEX (padded) WHERE padded LIKE 'ab %';
#> ids: bigint
#> | 16 |
SELECT BIT_OR(1 << id) AS ids FROM w FORCE INDEX (padded) WHERE padded LIKE 'ab\_';
#> ids: bigint
#> | 64 |
SELECT BIT_OR(1 << id) AS ids FROM w FORCE INDEX (padded) WHERE padded LIKE 'a_c';
#> ids: bigint
#> | 128 |
SELECT BIT_OR(1 << id) AS ids FROM w FORCE INDEX (padded) WHERE padded LIKE 'abc';
#> ids: bigint
#> | 128 |

SELECT BIT_OR(1 << id) AS ids FROM w FORCE INDEX (raw) WHERE raw LIKE 'ab%';
#> ids: bigint
#> | 12530 |
SELECT BIT_OR(1 << id) AS ids FROM w FORCE INDEX (raw) WHERE raw LIKE 'ab %';
#> ids: bigint
#> | 16 |
SELECT BIT_OR(1 << id) AS ids FROM w FORCE INDEX (raw) WHERE raw LIKE 'ab\_';
#> ids: bigint
#> | 64 |
SELECT BIT_OR(1 << id) AS ids FROM w FORCE INDEX (raw) WHERE raw LIKE 'a_c';
#> ids: bigint
#> | 128 |
SELECT BIT_OR(1 << id) AS ids FROM w FORCE INDEX (raw) WHERE raw LIKE 'abc';
#> ids: bigint
#> | 128 |

SELECT BIT_OR(1 << id) AS ids FROM w FORCE INDEX (cut) WHERE cut LIKE 'ab%';
#> ids: bigint
#> | 12530 |
SELECT BIT_OR(1 << id) AS ids FROM w FORCE INDEX (cut) WHERE cut LIKE 'ab %';
#> ids: bigint
#> | 16 |
SELECT BIT_OR(1 << id) AS ids FROM w FORCE INDEX (cut) WHERE cut LIKE 'ab\_';
#> ids: bigint
#> | 64 |
SELECT BIT_OR(1 << id) AS ids FROM w FORCE INDEX (cut) WHERE cut LIKE 'a_c';
#> ids: bigint
#> | 128 |
SELECT BIT_OR(1 << id) AS ids FROM w FORCE INDEX (cut) WHERE cut LIKE 'abc';
#> ids: bigint
#> | 128 |

PREPARE matching FROM 'SELECT COUNT(*) FROM w WHERE plain LIKE ?';
SET @p = '%c', @q = 'A%', @r = NULL;
EXECUTE matching USING @p;
#> COUNT(*): bigint
#> | 4 |
EXECUTE matching USING @q;
#> COUNT(*): bigint
#> | 11 |
EXECUTE matching USING @r;
#> COUNT(*): bigint
#> | 0 |
SELECT id FROM w WHERE plain LIKE 'ac%' OR plain LIKE 'abc%' OR plain LIKE 'ac' ORDER BY id;
#> id: int
#> | 7 |
#> | 11 |
SELECT id FROM w WHERE plain LIKE 'aab' ESCAPE 'a' ORDER BY id;
#> id: int
#> | 1 |
#> | 2 |
#> | 3 |
SELECT id FROM w WHERE cased LIKE 'AB' COLLATE utf8mb4_0900_ai_ci ORDER BY id;
#> id: int
#> | 1 |
#> | 2 |
#> | 3 |
-- @rutile
EXPLAIN SELECT id FROM w WHERE plain LIKE 'ab%';
#> EXPLAIN: varchar
#> | Project: w.id (rows=1) |
#> |   Filter: like(w.plain, 'ab%') (rows=1) |
#> |     Scan w using plain: plain like 'ab%' (rows=1) |
-- @rutile
EXPLAIN SELECT id FROM w WHERE plain LIKE '%ab';
#> EXPLAIN: varchar
#> | Project: w.id (rows=4) |
#> |   Filter: like(w.plain, '%ab') (rows=4) |
#> |     Scan w (rows=13) |
