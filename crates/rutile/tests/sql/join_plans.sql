-- Rewrites and join methods must not change a result.
CREATE TABLE a (id INT PRIMARY KEY, x INT, s VARCHAR(10), KEY (x));
CREATE TABLE b (id INT PRIMARY KEY, x INT, s VARCHAR(10), KEY (x));
CREATE TABLE digit (n INT PRIMARY KEY);
CREATE TABLE big (id INT PRIMARY KEY, x INT, y INT, KEY (x));
INSERT INTO a VALUES (1, 1, 'a'), (2, 2, 'A'), (3, NULL, 'b'), (4, 2, NULL), (5, 9, 'c');
#> affected 5
INSERT INTO b VALUES (1, 2, 'A'), (2, 2, 'b'), (3, NULL, NULL), (4, 1, 'd');
#> affected 4
INSERT INTO digit VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
#> affected 10
INSERT INTO big SELECT h.n * 100 + t.n * 10 + o.n, h.n * 100 + t.n, o.n FROM digit h, digit t, digit o;
#> affected 1000

-- Lookups in an index, of each kind of join
SELECT a.id, big.y FROM big JOIN a ON big.id = a.x ORDER BY a.id;
#> id: int, y: int
#> | 1 | 1 |
#> | 2 | 2 |
#> | 4 | 2 |
#> | 5 | 9 |
SELECT a.id, big.id FROM a LEFT JOIN big ON big.x = a.x AND big.y < 2 AND a.id > 1 ORDER BY 1, 2;
#> id: int, id: int
#> | 1 | NULL |
#> | 2 | 20 |
#> | 2 | 21 |
#> | 3 | NULL |
#> | 4 | 20 |
#> | 4 | 21 |
#> | 5 | 90 |
#> | 5 | 91 |
SELECT id FROM a WHERE EXISTS (SELECT * FROM big WHERE big.x = a.x AND big.y = a.id) ORDER BY id;
#> id: int
#> | 1 |
#> | 2 |
#> | 4 |
#> | 5 |
SELECT id FROM a WHERE NOT EXISTS (SELECT * FROM big WHERE big.id = a.x AND big.y > 1) ORDER BY id;
#> id: int
#> | 1 |
#> | 3 |
SELECT a.id, COUNT(*) FROM a JOIN big ON big.id BETWEEN a.x AND a.id + 1 GROUP BY a.id ORDER BY 1;
#> id: int, COUNT(*): bigint
#> | 1 | 2 |
#> | 2 | 2 |
#> | 4 | 4 |

-- A small subquery drives the query, and its duplicates do not show
SELECT id FROM big WHERE id IN (SELECT x FROM b) ORDER BY id;
#> id: int
#> | 1 |
#> | 2 |
SELECT id FROM big WHERE (x, y) IN (SELECT x, id FROM b) ORDER BY id;
#> id: int
#> | 14 |
#> | 21 |
#> | 22 |

-- NULLs in subqueries
SELECT id FROM a WHERE x IN (SELECT x FROM b) ORDER BY id;
#> id: int
#> | 1 |
#> | 2 |
#> | 4 |
SELECT id FROM a WHERE x NOT IN (SELECT x FROM b) ORDER BY id;
#> id: int
SELECT id FROM a WHERE x NOT IN (SELECT x FROM b WHERE x IS NOT NULL) ORDER BY id;
#> id: int
#> | 5 |
SELECT id FROM a WHERE NOT EXISTS (SELECT * FROM b WHERE b.x = a.x AND a.id > 2) ORDER BY id;
#> id: int
#> | 1 |
#> | 2 |
#> | 3 |
#> | 5 |
SELECT id FROM a WHERE EXISTS (SELECT COUNT(*) FROM b WHERE b.x = a.x) ORDER BY id;
#> id: int
#> | 1 |
#> | 2 |
#> | 3 |
#> | 4 |
#> | 5 |
SELECT id FROM a WHERE s IN (SELECT s FROM b WHERE b.id <> a.id) ORDER BY id;
#> id: int
#> | 2 |
#> | 3 |

-- Filters on outer joins
SELECT a.id, b.id FROM a LEFT JOIN b ON b.x = a.x WHERE b.id > 1 ORDER BY 1, 2;
#> id: int, id: int
#> | 1 | 4 |
#> | 2 | 2 |
#> | 4 | 2 |
SELECT a.id, b.id FROM a LEFT JOIN b ON b.x = a.x WHERE b.id IS NULL ORDER BY 1, 2;
#> id: int, id: int
#> | 3 | NULL |
#> | 5 | NULL |
SELECT a.id, b.id FROM a LEFT JOIN b ON b.x = a.x WHERE b.id = 1 OR a.id = 3 ORDER BY 1, 2;
#> id: int, id: int
#> | 2 | 1 |
#> | 3 | NULL |
#> | 4 | 1 |
SELECT a.id, b.id FROM a LEFT JOIN b ON b.x = a.x WHERE NOT (b.id <=> 1) ORDER BY 1, 2;
#> id: int, id: int
#> | 1 | 4 |
#> | 2 | 2 |
#> | 3 | NULL |
#> | 4 | 2 |
#> | 5 | NULL |
SELECT a.id, b.id FROM a LEFT JOIN b ON b.x = a.x AND b.x = 1 WHERE a.x < 5 ORDER BY 1, 2;
#> id: int, id: int
#> | 1 | 4 |
#> | 2 | NULL |
#> | 4 | NULL |
SELECT a.id, d.one FROM a LEFT JOIN (SELECT id, 1 AS one FROM b) d ON d.id = a.id WHERE d.one IS NULL;
#> id: int, one: bigint
#> | 5 | NULL |
SELECT a.id, b.id, n FROM a LEFT JOIN b ON b.x = a.x JOIN digit ON n = COALESCE(b.id, 0) ORDER BY 1, 2;
#> id: int, id: int, n: int
#> | 1 | 4 | 4 |
#> | 2 | 1 | 1 |
#> | 2 | 2 | 2 |
#> | 3 | NULL | 0 |
#> | 4 | 1 | 1 |
#> | 4 | 2 | 2 |
#> | 5 | NULL | 0 |
SELECT a.id, b.id, n FROM a LEFT JOIN (b JOIN digit ON n = b.id + 6) ON b.x = a.x ORDER BY 1, 2;
#> id: int, id: int, n: int
#> | 1 | NULL | NULL |
#> | 2 | 1 | 7 |
#> | 2 | 2 | 8 |
#> | 3 | NULL | NULL |
#> | 4 | 1 | 7 |
#> | 4 | 2 | 8 |
#> | 5 | NULL | NULL |

-- Equalities that follow from others
SELECT a.id, b.id, big.id FROM a, b, big WHERE a.x = b.x AND b.x = big.id AND a.id = big.id ORDER BY 1, 2;
#> id: int, id: int, id: int
#> | 1 | 4 | 1 |
#> | 2 | 1 | 2 |
#> | 2 | 2 | 2 |
SELECT a.id, b.id FROM a, b WHERE a.s = b.s AND a.s = 'a' ORDER BY 1, 2;
#> id: int, id: int
#> | 1 | 1 |
#> | 2 | 1 |
SELECT a.id, b.id FROM a, b WHERE (a.x = b.x AND a.id = 1) OR (a.x = b.x AND b.id = 2) ORDER BY 1, 2;
#> id: int, id: int
#> | 1 | 4 |
#> | 2 | 2 |
#> | 4 | 2 |

-- Filters on derived tables
SELECT * FROM (SELECT x, COUNT(*) AS n FROM big GROUP BY x) g WHERE x < 2 AND n > 1 ORDER BY x;
#> x: int, n: bigint
#> | 0 | 10 |
#> | 1 | 10 |
SELECT * FROM (SELECT COUNT(*) AS n FROM a) g WHERE 1 = 0;
#> n: bigint
SELECT * FROM (SELECT id FROM a ORDER BY id DESC LIMIT 2) d WHERE id < 5;
#> id: int
#> | 4 |
SELECT * FROM (SELECT s, COUNT(*) AS n FROM a GROUP BY s) g WHERE s = 'a' COLLATE utf8mb4_0900_ai_ci;
#> s: varchar, n: bigint
#> | a | 2 |
SELECT * FROM (SELECT x FROM a UNION ALL SELECT x FROM b) u WHERE x = 2;
#> x: int
#> | 2 |
#> | 2 |
#> | 2 |
#> | 2 |
SELECT * FROM (SELECT x FROM a EXCEPT SELECT x FROM b) u WHERE x > 1;
#> x: int
#> | 9 |

-- Order through a join
SELECT big.id, a.id FROM a JOIN big ON big.y = a.x ORDER BY big.id DESC, a.id LIMIT 4;
#> id: int, id: int
#> | 999 | 5 |
#> | 992 | 2 |
#> | 992 | 4 |
#> | 991 | 1 |
SELECT big.id, n FROM digit JOIN big ON big.y = n ORDER BY big.id DESC LIMIT 3;
#> id: int, n: int
#> | 999 | 9 |
#> | 998 | 8 |
#> | 997 | 7 |

-- Enclosing rows
SELECT a.id, l.id FROM a, LATERAL (SELECT id FROM big WHERE x = a.x ORDER BY id DESC LIMIT 1) l ORDER BY 1;
#> id: int, id: int
#> | 1 | 19 |
#> | 2 | 29 |
#> | 4 | 29 |
#> | 5 | 99 |
SELECT a.id, l.copy FROM a LEFT JOIN LATERAL (SELECT a.id AS copy FROM b WHERE b.id = a.x) l ON TRUE ORDER BY 1;
#> id: int, copy: int
#> | 1 | 1 |
#> | 2 | 2 |
#> | 3 | NULL |
#> | 4 | 4 |
#> | 5 | NULL |
SELECT id, (SELECT (SELECT COUNT(*) FROM b WHERE b.x = a.x) FROM digit WHERE n = 1) AS n FROM a ORDER BY id;
#> id: int, n: bigint
#> | 1 | 1 |
#> | 2 | 2 |
#> | 3 | 0 |
#> | 4 | 2 |
#> | 5 | 0 |

-- A row beyond the limit raises no error
SELECT id, (SELECT b.id FROM b WHERE b.x = a.x) AS only FROM a ORDER BY id LIMIT 1;
#> id: int, only: int
#> | 1 | 4 |
