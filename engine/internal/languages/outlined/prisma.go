package outlined

var _ = declare(func() *language {
	return &language{
		Name: "prisma", Title: "Prisma",
		Extensions: ".prisma",
		Comments:   slashComments, Strings: doubleStrings,
		Scanned: prismaTables,
		Forms: `
			Field/line/in:Model,View,Struct ^ NAME WORD
			Model/top                       model NAME
			View/top                        view NAME
			Struct/top                      type NAME
			Enum/top                        enum NAME
			Field/line/in:Enum              ^ NAME
			Variable/top                    datasource|generator NAME
		`,
	}
})
