-- Rewrites and join methods must not change a result.
CREATE TABLE a (id INT PRIMARY KEY, x INT, s VARCHAR(10), KEY (x));
CREATE TABLE b (id INT PRIMARY KEY, x INT, s VARCHAR(10), KEY (x));
CREATE TABLE digit (n INT PRIMARY KEY);
CREATE TABLE big (id INT PRIMARY KEY, x INT, y INT, KEY (x));
INSERT INTO a VALUES (1, 1, 'a'), (2, 2, 'A'), (3, NULL, 'b'), (4, 2, NULL), (5, 9, 'c');
INSERT INTO b VALUES (1, 2, 'A'), (2, 2, 'b'), (3, NULL, NULL), (4, 1, 'd');
INSERT INTO digit VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
INSERT INTO big SELECT h.n * 100 + t.n * 10 + o.n, h.n * 100 + t.n, o.n FROM digit h, digit t, digit o;

-- Lookups in an index, of each kind of join
SELECT a.id, big.y FROM big JOIN a ON big.id = a.x ORDER BY a.id;
SELECT a.id, big.id FROM a LEFT JOIN big ON big.x = a.x AND big.y < 2 AND a.id > 1 ORDER BY 1, 2;
SELECT id FROM a WHERE EXISTS (SELECT * FROM big WHERE big.x = a.x AND big.y = a.id) ORDER BY id;
SELECT id FROM a WHERE NOT EXISTS (SELECT * FROM big WHERE big.id = a.x AND big.y > 1) ORDER BY id;
SELECT a.id, COUNT(*) FROM a JOIN big ON big.id BETWEEN a.x AND a.id + 1 GROUP BY a.id ORDER BY 1;

-- A small subquery drives the query, and its duplicates do not show
SELECT id FROM big WHERE id IN (SELECT x FROM b) ORDER BY id;
SELECT id FROM big WHERE (x, y) IN (SELECT x, id FROM b) ORDER BY id;

-- NULLs in subqueries
SELECT id FROM a WHERE x IN (SELECT x FROM b) ORDER BY id;
SELECT id FROM a WHERE x NOT IN (SELECT x FROM b) ORDER BY id;
SELECT id FROM a WHERE x NOT IN (SELECT x FROM b WHERE x IS NOT NULL) ORDER BY id;
SELECT id FROM a WHERE NOT EXISTS (SELECT * FROM b WHERE b.x = a.x AND a.id > 2) ORDER BY id;
SELECT id FROM a WHERE EXISTS (SELECT COUNT(*) FROM b WHERE b.x = a.x) ORDER BY id;
SELECT id FROM a WHERE s IN (SELECT s FROM b WHERE b.id <> a.id) ORDER BY id;

-- Filters on outer joins
SELECT a.id, b.id FROM a LEFT JOIN b ON b.x = a.x WHERE b.id > 1 ORDER BY 1, 2;
SELECT a.id, b.id FROM a LEFT JOIN b ON b.x = a.x WHERE b.id IS NULL ORDER BY 1, 2;
SELECT a.id, b.id FROM a LEFT JOIN b ON b.x = a.x WHERE b.id = 1 OR a.id = 3 ORDER BY 1, 2;
SELECT a.id, b.id FROM a LEFT JOIN b ON b.x = a.x WHERE NOT (b.id <=> 1) ORDER BY 1, 2;
SELECT a.id, b.id FROM a LEFT JOIN b ON b.x = a.x AND b.x = 1 WHERE a.x < 5 ORDER BY 1, 2;
SELECT a.id, d.one FROM a LEFT JOIN (SELECT id, 1 AS one FROM b) d ON d.id = a.id WHERE d.one IS NULL;
SELECT a.id, b.id, n FROM a LEFT JOIN b ON b.x = a.x JOIN digit ON n = COALESCE(b.id, 0) ORDER BY 1, 2;
SELECT a.id, b.id, n FROM a LEFT JOIN (b JOIN digit ON n = b.id + 6) ON b.x = a.x ORDER BY 1, 2;

-- Equalities that follow from others
SELECT a.id, b.id, big.id FROM a, b, big WHERE a.x = b.x AND b.x = big.id AND a.id = big.id ORDER BY 1, 2;
SELECT a.id, b.id FROM a, b WHERE a.s = b.s AND a.s = 'a' ORDER BY 1, 2;
SELECT a.id, b.id FROM a, b WHERE (a.x = b.x AND a.id = 1) OR (a.x = b.x AND b.id = 2) ORDER BY 1, 2;

-- Filters on derived tables
SELECT * FROM (SELECT x, COUNT(*) AS n FROM big GROUP BY x) g WHERE x < 2 AND n > 1 ORDER BY x;
SELECT * FROM (SELECT COUNT(*) AS n FROM a) g WHERE 1 = 0;
SELECT * FROM (SELECT id FROM a ORDER BY id DESC LIMIT 2) d WHERE id < 5;
SELECT * FROM (SELECT s, COUNT(*) AS n FROM a GROUP BY s) g WHERE s = 'a' COLLATE utf8mb4_0900_ai_ci;
SELECT * FROM (SELECT x FROM a UNION ALL SELECT x FROM b) u WHERE x = 2;
SELECT * FROM (SELECT x FROM a EXCEPT SELECT x FROM b) u WHERE x > 1;

-- Order through a join
SELECT big.id, a.id FROM a JOIN big ON big.y = a.x ORDER BY big.id DESC, a.id LIMIT 4;
SELECT big.id, n FROM digit JOIN big ON big.y = n ORDER BY big.id DESC LIMIT 3;

-- Enclosing rows
SELECT a.id, l.id FROM a, LATERAL (SELECT id FROM big WHERE x = a.x ORDER BY id DESC LIMIT 1) l ORDER BY 1;
SELECT a.id, l.copy FROM a LEFT JOIN LATERAL (SELECT a.id AS copy FROM b WHERE b.id = a.x) l ON TRUE ORDER BY 1;
SELECT id, (SELECT (SELECT COUNT(*) FROM b WHERE b.x = a.x) FROM digit WHERE n = 1) AS n FROM a ORDER BY id;

-- A row beyond the limit raises no error
SELECT id, (SELECT b.id FROM b WHERE b.x = a.x) AS only FROM a ORDER BY id LIMIT 1;
