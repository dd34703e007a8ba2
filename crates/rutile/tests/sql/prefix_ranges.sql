-- Ranges over an index that holds only the start of each string.
-- Accents and case only break ties, so 'A' is below 'ab' although its prefix is above 'a'.

CREATE TABLE word (id INT PRIMARY KEY, up VARCHAR(8), down VARCHAR(8), KEY (up(1)), KEY (down(1) DESC))
  COLLATE utf8mb4_0900_as_cs;
INSERT INTO word (id, up) VALUES (1, ''), (2, 'a'), (3, 'A'), (4, 'á'), (5, 'ab'), (6, 'Ab'), (7, 'ac'),
  (8, 'b'), (9, 'B'), (10, NULL), (11, 'c'), (12, 'd'), (13, 'e'), (14, 'f'), (15, 'g'), (16, 'h');
#> affected 16
UPDATE word SET down = up;
#> affected 15
SELECT w.id, (SELECT COUNT(*) FROM word WHERE up < w.up) AS below,
  (SELECT COUNT(*) FROM word WHERE up >= w.up) AS above FROM word AS w;
#> id: int, below: bigint, above: bigint
#> | 1 | 0 | 15 |
#> | 10 | 0 | 0 |
#> | 11 | 9 | 6 |
#> | 12 | 10 | 5 |
#> | 13 | 11 | 4 |
#> | 14 | 12 | 3 |
#> | 15 | 13 | 2 |
#> | 16 | 14 | 1 |
#> | 2 | 1 | 14 |
#> | 3 | 2 | 13 |
#> | 4 | 3 | 12 |
#> | 5 | 4 | 11 |
#> | 6 | 5 | 10 |
#> | 7 | 6 | 9 |
#> | 8 | 7 | 8 |
#> | 9 | 8 | 7 |
SELECT w.id, (SELECT COUNT(*) FROM word WHERE down <= w.up) AS below,
  (SELECT COUNT(*) FROM word WHERE down > w.up) AS above FROM word AS w;
#> id: int, below: bigint, above: bigint
#> | 1 | 1 | 14 |
#> | 10 | 0 | 0 |
#> | 11 | 10 | 5 |
#> | 12 | 11 | 4 |
#> | 13 | 12 | 3 |
#> | 14 | 13 | 2 |
#> | 15 | 14 | 1 |
#> | 16 | 15 | 0 |
#> | 2 | 2 | 13 |
#> | 3 | 3 | 12 |
#> | 4 | 4 | 11 |
#> | 5 | 5 | 10 |
#> | 6 | 6 | 9 |
#> | 7 | 7 | 8 |
#> | 8 | 8 | 7 |
#> | 9 | 9 | 6 |
