Feature: What the engine must get right beyond the TCK's scenarios

  Background:
    Given an empty graph
    And having executed:
      """
      CREATE (main:Function {name: 'main', size: 10}), (load:Function {name: 'load', size: 30}),
             (parse:Function {name: 'parse', size: 30}), (read:Method {name: 'read', size: 5}),
             (unused:Function {name: 'unused'})
      CREATE (main)-[:CALLS {line: 1}]->(load), (load)-[:CALLS {line: 2}]->(parse), (parse)-[:CALLS {line: 2}]->(read),
             (load)-[:CALLS {line: 3}]->(read), (read)-[:USAGE]->(load)
      """

  Scenario: The shortest path
    When executing query: MATCH p = shortestPath(({name: 'main'})-[:CALLS*]->({name: 'read'})) RETURN [n IN nodes(p) | n.name] AS path
    Then the result should be, in any order:
      | path |
      | ['main', 'load', 'read'] |

  Scenario: The shortest path that passes a test
    When executing query: MATCH p = shortestPath(({name: 'main'})-[:CALLS*]->({name: 'read'})) WHERE none(r IN relationships(p) WHERE r.line = 3) RETURN [n IN nodes(p) | n.name] AS path
    Then the result should be, in any order:
      | path |
      | ['main', 'load', 'parse', 'read'] |

  Scenario: All shortest paths
    When executing query: MATCH p = allShortestPaths(({name: 'main'})-[*]-({name: 'read'})) RETURN [r IN relationships(p) | type(r)] AS types
    Then the result should be, in any order:
      | types |
      | ['CALLS', 'CALLS'] |
      | ['CALLS', 'USAGE'] |

  Scenario: No shortest path
    When executing query: MATCH (a {name: 'read'}), (b {name: 'main'}) OPTIONAL MATCH p = shortestPath((a)-[*]->(b)) RETURN p
    Then the result should be, in any order:
      | p |
      | null |

  Scenario: Properties of a repeated relationship
    When executing query: MATCH ({name: 'load'})-[r:CALLS* {line: 2}]->(b) RETURN b.name, size(r)
    Then the result should be, in any order:
      | b.name | size(r) |
      | 'parse' | 1 |
      | 'read' | 2 |

  Scenario: A list of relationships as a path
    When executing query: MATCH ({name: 'main'})-[a]->()-[b {line: 3}]->() WITH [a, b] AS both MATCH (x)-[both*]->(y) RETURN x.name, y.name
    Then the result should be, in any order:
      | x.name | y.name |
      | 'main' | 'read' |

  Scenario: A bound relationship is not used again
    When executing query: MATCH ()-[r:USAGE]->() MATCH (a)-[r]->()-[*1..1]-(b) RETURN b.name
    Then the result should be, in any order:
      | b.name |
      | 'main' |
      | 'parse' |
      | 'read' |

  Scenario: Distinct ends include the start of a cycle
    When executing query: MATCH ({name: 'load'})-[*]->(b) RETURN DISTINCT b.name
    Then the result should be, in any order:
      | b.name |
      | 'load' |
      | 'parse' |
      | 'read' |

  Scenario: Dead code by OPTIONAL MATCH
    When executing query: MATCH (f:Function) OPTIONAL MATCH (c)-[:CALLS]->(f) WITH f, count(c) AS n WHERE n = 0 RETURN f.name
    Then the result should be, in any order:
      | f.name |
      | 'main' |
      | 'unused' |

  Scenario: Pattern predicates
    When executing query: MATCH (f) WHERE NOT (f)<--() AND (f)-[:CALLS*2]->(:Method) OR NOT exists((f)--()) RETURN f.name
    Then the result should be, in any order:
      | f.name |
      | 'main' |
      | 'unused' |

  Scenario: Counting and collecting subqueries
    When executing query: MATCH (f {name: 'load'}) RETURN COUNT { (f)--() } AS degree, COLLECT { MATCH (f)-->(g) RETURN g.name ORDER BY g.name DESC } AS callees
    Then the result should be, in any order:
      | degree | callees |
      | 4 | ['read', 'parse'] |

  Scenario: A join on a property
    When executing query: MATCH (a), (b) WHERE a.size = b.size AND a.name < b.name RETURN a.name, b.name
    Then the result should be, in any order:
      | a.name | b.name |
      | 'load' | 'parse' |

  Scenario: Either label
    When executing query: MATCH (n:Method|Function) WHERE n.size < 20 RETURN [x IN [n] WHERE x:Method|Class | x.name] AS names
    Then the result should be, in any order:
      | names |
      | [] |
      | ['read'] |

  Scenario: Sorting by two keys under a limit
    When executing query: MATCH (n) WHERE n.size IS NOT NULL RETURN n.name ORDER BY n.size DESC, n.name DESC LIMIT 3
    Then the result should be, in order:
      | n.name |
      | 'parse' |
      | 'load' |
      | 'main' |

  Scenario: DISTINCT comes before LIMIT
    When executing query: MATCH (n:Function) RETURN DISTINCT n.size AS size ORDER BY size DESC SKIP 1 LIMIT 2
    Then the result should be, in order:
      | size |
      | 30 |
      | 10 |

  Scenario: LIMIT 0
    When executing query: MATCH (n) RETURN n LIMIT 0
    Then the result should be, in any order:
      | n |

  Scenario: Sorting by a repeated aggregate
    When executing query: MATCH (a)-->() WITH a.name AS name, count(*) AS n ORDER BY count(*) DESC, a.name LIMIT 2 RETURN name
    Then the result should be, in order:
      | name |
      | 'load' |
      | 'main' |

  Scenario: An alias hides the variable that it is made from
    When executing query: MATCH (n:Function) WHERE n.size > 0 WITH n.size AS x WITH x % 4 AS y, -x AS x ORDER BY x * -1 LIMIT 1 RETURN x
    Then the result should be, in any order:
      | x |
      | -10 |

  Scenario: Aggregates inside a map
    When executing query: MATCH (a {name: 'load'})-[r]->() RETURN a.name, {isLoad: a.name = 'load', lines: sum(r.line)} AS m
    Then the result should be, in any order:
      | a.name | m |
      | 'load' | {isLoad: true, lines: 5} |

  Scenario: Aggregates of nothing
    When executing query: MATCH (n:Nothing) RETURN count(n) AS c, sum(n.x) AS s, avg(n.x) AS a, collect(n) AS l, max(n.x) AS m
    Then the result should be, in any order:
      | c | s | a | l | m |
      | 0 | 0 | null | [] | null |

  Scenario: A map projection
    When executing query: MATCH (n:Method) WITH n, 1 AS one RETURN n {.name, one, twice: n.size * 2} AS a, n {.*} AS b
    Then the result should be, in any order:
      | a | b |
      | {name: 'read', one: 1, twice: 10} | {name: 'read', size: 5} |

  Scenario: UNION matches columns by name
    When executing query: RETURN 1 AS a, 2 AS b UNION RETURN 2.0 AS b, 1 AS a
    Then the result should be, in any order:
      | a | b |
      | 1 | 2 |

  Scenario: A path may be longer than ten hops
    And having executed:
      """
      CREATE (first:Link {n: 0}) WITH first UNWIND range(1, 14) AS n CREATE (link:Link {n: n})
      WITH first, [first] + collect(link) AS chain UNWIND range(1, size(chain) - 1) AS i
      WITH chain[i - 1] AS before, chain[i] AS after CREATE (before)-[:NEXT]->(after)
      """
    When executing query: MATCH p = (:Link {n: 0})-[*]->(:Link {n: 14}) RETURN length(p)
    Then the result should be, in any order:
      | length(p) |
      | 14        |

  Scenario: A bound relationship between two optional hops
    When executing query: MATCH ({name: 'main'})-[r]-() MATCH p = ()-[*0..1]-()-[r]-()-[*0..1]-() RETURN count(p)
    Then the result should be, in any order:
      | count(p) |
      | 8        |

  Scenario Outline: Expressions
    When executing query: RETURN <expression> AS v
    Then the result should be, in any order:
      | v       |
      | <value> |
    Examples:
      | expression                                                         | value                 |
      | reduce(sum = 0, x IN range(1, 4) \| sum + x)                       | 10                    |
      | single(x IN [2, null] WHERE x = 2)                                 | null                  |
      | single(x IN [2, null, 2] WHERE x = 2)                              | false                 |
      | single(x IN [] WHERE true)                                         | false                 |
      | 9007199254740993 > 9007199254740992.0                              | true                  |
      | -7 / 2                                                             | -3                    |
      | -.5e-1                                                             | -0.05                 |
      | 1 + 'a' + 2.0                                                      | '1a2.0'               |
      | [1] + [2] + 3                                                      | [1, 2, 3]             |
      | null + [1]                                                         | null                  |
      | {a: {b: 1}}['a'].b                                                 | 1                     |
      | {a: 1}[null]                                                       | null                  |
      | [1 IN [1], 2]                                                      | [true, 2]             |
      | 1 != 2                                                             | true                  |
      | (true OR null) STARTS WITH 'a'                                     | null                  |
      | 'main.go' =~ '(?i)MAIN\.\w+'                                       | true                  |
      | 'main.go' =~ 'main'                                                | false                 |
      | substring('héllo', 1, 3) + left('ab', 5) + right('xyz', 1)         | 'éllabz'              |
      | reverse('añb') + toUpper(trim(' c '))                              | 'bñaC'                |
      | replace('a.b', '.', '/')                                           | 'a/b'                 |
      | [toString(1.0), toString(true), toString(null)]                    | ['1.0', 'true', null] |
      | [toInteger('2.9'), toInteger('x'), toIntegerOrNull([])]            | [2, null, null]       |
      | [round(2.5), round(1.256, 2), sign(-2.0), abs(-1)]                 | [3.0, 1.26, -1, 1]    |
      | [head([]), last([1, 2]), tail([])]                                 | [null, 2, []]         |
      | coalesce(null, 1)                                                  | 1                     |
      | CASE null WHEN null THEN 1 ELSE 2 END                              | 2                     |
      | date('2024-01-31') + duration({months: 1})                         | '2024-02-29'          |
      | datetime({epochSeconds: 86400}).day                                | 2                     |
      | datetime('2024-03-01T10:00+01:00') < datetime('2024-03-01T09:30Z') | true                  |
      | duration({days: 1, minutes: 90})                                   | 'P1DT1H30M'           |
      | [x IN [(1), (2)-(3)] \| x]                                         | [1, -1]               |

  Scenario Outline: Invalid queries
    When executing query: <query>
    Then an error should be raised
    Examples:
      | query                                                     |
      | MATCH (n) WHERE (n) RETURN n                              |
      | MATCH (n) WHERE (n)-[r]->() RETURN n                      |
      | MATCH (n) RETURN (n)-->()                                 |
      | MATCH (a)-[:CALLS..]->(b) RETURN b                        |
      | MATCH (a)-[:CALLS*-2]->(b) RETURN b                       |
      | MATCH (n) RETURN count(count(*))                          |
      | MATCH (n) RETURN count(rand())                            |
      | MATCH (n) RETURN n.name, min(n.size) ORDER BY sum(n.size) |
      | MATCH (n) RETURN count(*) + size([(n)-->() \| 1])         |
      | RETURN 1 AS a UNION RETURN 2 AS a UNION ALL RETURN 3 AS a |
      | RETURN 1.0e999                                            |
      | RETURN 9223372036854775807 + 1                            |
      | RETURN 1 / 0                                              |
      | RETURN {a: 1}[0]                                          |
      | RETURN toString([])                                       |
