-- Long lists of constants are sorted and searched. They must answer as short ones do.
CREATE TABLE t (id INT PRIMARY KEY, n BIGINT, u BIGINT UNSIGNED, s VARCHAR(9), d DECIMAL(5,2), day DATE);
INSERT INTO t VALUES (1, -1, 18446744073709551615, 'Élan', 1.50, '2020-02-29'), (2, 7, 7, 'b ', 2, '2021-01-01'),
  (3, NULL, NULL, NULL, NULL, NULL), (4, 100, 0, 'zz', -3.25, '1999-12-31');
#> affected 4
SELECT id, n IN (9, 8, 7, 6, 5, 4, 3, 18446744073709551615) AS a, u IN (9, 8, 7, 6, 5, 4, -1, 0) AS b FROM t ORDER BY id;
#> id: int, a: bigint, b: bigint
#> | 1 | 0 | 0 |
#> | 2 | 1 | 1 |
#> | 3 | NULL | NULL |
#> | 4 | 0 | 1 |
SELECT id, n IN (9, 8, 7, NULL, 5, 4, 3, -1) AS a, n NOT IN (9, 8, 7, 6, 5, 4, NULL, NULL) AS b FROM t ORDER BY id;
#> id: int, a: bigint, b: bigint
#> | 1 | 1 | NULL |
#> | 2 | 1 | 0 |
#> | 3 | NULL | NULL |
#> | 4 | NULL | NULL |
SELECT id, s IN ('x', 'ZZ', 'b', 'elan', 'a', 'c', 'd', 'e') AS a FROM t ORDER BY id;
#> id: int, a: bigint
#> | 1 | 1 |
#> | 2 | 0 |
#> | 3 | NULL |
#> | 4 | 1 |
SELECT id, d IN (1.5, 2.000, 3, 4, 5, 6, 7, 3.25) AS a FROM t ORDER BY id;
#> id: int, a: bigint
#> | 1 | 1 |
#> | 2 | 1 |
#> | 3 | NULL |
#> | 4 | 0 |
SELECT id FROM t WHERE day IN ('2021-1-1', '2020-01-01', '2020-01-02', '2020-01-03', '2020-01-04', '2020-01-05', '2020-01-06', '20200229') ORDER BY id;
#> id: int
#> | 1 |
#> | 2 |

-- A list that reads a column, or a row of an outer query, is not constant.
SELECT id, n IN (10, 11, 12, 13, 14, 15, 16, id + 5) AS a FROM t ORDER BY id;
#> id: int, a: bigint
#> | 1 | 0 |
#> | 2 | 1 |
#> | 3 | NULL |
#> | 4 | 0 |
SELECT id, (SELECT COUNT(*) FROM t AS i WHERE i.id + 0 IN (10, 11, 12, 13, 14, 15, 1, t.id)) AS a FROM t ORDER BY id;
#> id: int, a: bigint
#> | 1 | 1 |
#> | 2 | 2 |
#> | 3 | 2 |
#> | 4 | 2 |

-- Two lists in one statement, and one within another.
SELECT id FROM t WHERE id + 0 IN (2, 4, 6, 8, 10, 12, 14, 3 IN (9, 8, 7, 6, 5, 4, 3, 2)) AND n IN (-1, 100, 1, 2, 3, 4, 5, 6) ORDER BY id;
#> id: int
#> | 1 |
#> | 4 |
