package outlined

var _ = declare(func() *language {
	return &language{
		Name: "xml", Title: "XML",
		Extensions: ".xml .xsd .xsl .xslt .wsdl .plist .resx .props .targets .storyboard .xib .wxs .fxml .nuspec .xlf .xliff .xmi .jelly .config .ui .ts .tsx",
		Claims:     sharing(".config .ui .ts .tsx", "<?xml", "<configuration", "<!DOCTYPE TS>"),
		Comments:   []string{"<!-- -->", "<![CDATA[ ]]>", "<? ?>"}, WordChars: "-.:", Blocks: indented, FreeForm: true, Data: true,
		Strings: []quote{{Open: `="`, Close: `"`, Kind: manyLines}, {Open: "='", Close: "'", Kind: manyLines}},
		Forms: `
			Variable/enclosed/anywhere < GLUED WORD [[ WORD STRING ]]* id|name|android:id|android:name NAME:STRING
			Variable/enclosed/anywhere ^^ < GLUED NAME
		`,
	}
})
