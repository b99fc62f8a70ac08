package javascript

import (
	"cmp"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/inflect"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(typeORM) }

const typeORMVia = "typeorm"

var typeORMSteps = map[string]scan.Step{
	"create merge createQueryBuilder extend":                                                    scan.Passes,
	"select addSelect where andWhere orWhere orderBy addOrderBy groupBy skip take limit offset": scan.Passes | scan.Queries,
	"leftJoin innerJoin leftJoinAndSelect innerJoinAndSelect":                                   scan.Passes | scan.Queries,
	"find findBy findOne findOneBy findOneOrFail findOneByOrFail findAndCount findAndCountBy findByIds preload count countBy " +
		"exists existsBy exist sum average minimum maximum getOne getOneOrFail getMany getManyAndCount getCount getRawOne getRawMany": scan.Fetches,
	"insert update upsert delete softDelete restore clear increment decrement set values": scan.Passes | scan.Stores,
	"save remove softRemove recover": scan.Stores | scan.OnRow,
}

func typeORM() scan.Framework {
	orm := scan.ORM{Via: typeORMVia, Rows: typeORMRows, Steps: typeORMSteps}.Compiled()
	return scan.Framework{Name: "TypeORM", Kind: scan.Data, Family: scan.JavaScript, File: func(s *scan.Scan) {
		if s.ImportsAny("typeorm") {
			for class := range s.Classes {
				declareEntity(s, class)
			}
			for c := range s.CallsNamed("createTable", "addColumn", "dropColumn", "changeColumn", "dropTable") {
				typeORMMigration(c)
			}
		} else if !s.DependsOn("typeorm") {
			return
		}
		orm.Inspect(s)
		// A manager and a query builder are given the entity.
		for c := range s.Uses(facts.CallRef) {
			step := orm.Step(c.Name)
			if c.Name == "from" || c.Name == "into" {
				step = scan.Fetches
				if s.Link(c.Chain(), "delete", "insert", "softDelete").Present() {
					step = scan.Stores
				}
			}
			if step&(scan.Fetches|scan.Stores) == 0 || !isManager(c.Receiver()) {
				continue
			}
			if entity, ok := c.Arg(0).ClassOrElement(); ok {
				orm.Use(c, scan.RowsOf(entity), step)
			}
		}
	}}
}

func isManager(n scan.Node) bool {
	return scan.EndsInAny(strings.ToLower(n.HolderName()), "manager") || strings.HasSuffix(n.ExternalName(), "typeorm.EntityManager") ||
		n.Link(n.Chain(), "createQueryBuilder").Present()
}

func typeORMRows(n scan.Node) (rows signals.Rows, isRow, ok bool) {
	var entity facts.Symbol
	switch class, isOwn := n.Class(); {
	case n.IsCall() && scan.HasWord("getRepository getTreeRepository createQueryBuilder", n.LastName()) && n.IsType(n.Arg(0).Site):
		entity, ok = n.Arg(0).Class()
	case isOwn && n.Extends(class, "typeorm.BaseEntity"):
		return scan.RowsOf(class), !n.IsType(n.Site), true
	case isOwn && n.Extends(class, "typeorm.Repository"):
		entity, ok = n.To(0).Or(n.BasesOf(class)...).FirstTypeArgument().Class()
	case scan.HasWord("typeorm.Repository typeorm.SelectQueryBuilder", n.ExternalName()):
		entity, ok = n.TypeArgument(n.Site)
	}
	if !ok {
		return rows, false, false
	}
	return scan.RowsOf(entity), false, true
}

func declareEntity(s *scan.Scan, class facts.Symbol) {
	hasColumns := false
	for _, field := range s.Fields(class) {
		for _, mark := range s.DecoratorsOf(field) {
			name := field.Get().Name
			if kind := mark.LastName(); scan.HasWord("ManyToOne OneToOne OneToMany ManyToMany", kind) {
				if target, ok := s.At(field.File, field.Get().Type).ClassOrElement(); ok {
					s.Attribute(class, field, "", scan.Key(target))
				}
			} else if kind == "JoinColumn" {
				s.Attribute(class, field, cmp.Or(mark.Option("name").Literal(), name+"Id"), "")
			} else if strings.HasSuffix(kind, "Column") {
				hasColumns = true
				s.Attribute(class, field, cmp.Or(mark.Option("name").Literal(), name), "")
			}
		}
	}
	mark := s.Decorator(class, "Entity", "ViewEntity", "ChildEntity")
	if hasColumns || scan.StartsWith(mark.Callee().ExternalName(), []string{"typeorm"}) {
		s.Send(class, s.LineOf(class), &signals.Model{
			Keys: []string{scan.Key(class)}, Bases: s.BaseKeys(class), Abstract: !mark.Present(), SharesTable: mark.LastName() == "ChildEntity",
			Table: cmp.Or(mark.Option("name").Literal(), mark.Arg(0).Literal()), Conventions: []string{inflect.Snake(class.Get().Name)},
		})
	}
}

func typeORMMigration(c scan.Call) {
	if !strings.Contains(c.Receiver().ExternalName(), "QueryRunner") {
		return
	}
	table := c.Arg(0).Origin()
	columns := []string{c.Arg(1).Origin().Option("name").Or(c.Arg(1)).Literal()}
	for _, column := range table.Option("columns").Each() {
		columns = append(columns, column.Origin().Keyword("name").Literal())
	}
	c.Migrates(table.Option("name").Or(table).Literal(), c.Name == "createTable", columns...)
}
