# Twenty questions about hugo 7b5199fde, hono 28a9c128 and Django 3.2.25. The answers are model-labelled, from the source.
# Each has one tool call and one grep, both written from the question alone. With read, the baseline also reads
# the right place, provided that its grep led to that file.
- tree: hugo
  question: Who calls HugoSites.Build?
  call: [trace_path, {function_name: HugoSites.Build, direction: inbound, depth: 1}]
  grep: '\.Build\('
  answer: [commands/commandeer.go:194, commands/convert.go:260, commands/hugobuilder.go:450, commands/hugobuilder.go:1146,
    commands/hugobuilder.go:1162, commands/server.go:863, create/content.go:174, create/content.go:247, hugolib/integrationtest_builder.go:1082]
- tree: hugo
  question: What reaches DestinationPublisher.Publish?
  call: [trace_path, {function_name: DestinationPublisher.Publish, direction: inbound, depth: 1}]
  grep: '\.Publish\('
  answer: [hugolib/site.go:1679, hugolib/alias.go:120]
- tree: hugo
  question: What calls publishDestAlias, directly or one call further away?
  call: [trace_path, {function_name: publishDestAlias, direction: inbound, depth: 2}]
  grep: '(publishDestAlias|writeDestAlias|renderDefaultSiteRedirect)\('
  answer: [hugolib/alias.go:93, hugolib/site_render.go:382, hugolib/site_render.go:293, hugolib/site_render.go:322]
- tree: hugo
  question: Show the code of Paginate in the page package.
  call: [get_code_snippet, {qualified_name: page.Paginate}]
  grep: '^func Paginate\('
  read: true
  answer: [resources/page/pagination.go:282]
- tree: hugo
  question: How is a shortcode extracted from a page's content?
  call: [recall, {query: "How is a shortcode extracted from a page's content?"}]
  grep: '^func .*[sS]hortcode'
  read: true
  answer: [hugolib/shortcode.go:572]
- tree: hugo
  question: How are related pages found?
  call: [recall, {query: "How are related pages found?"}]
  grep: '^(func|type) .*[rR]elated|^package related'
  read: true
  answer: [related/inverted_index.go:346]
- tree: hugo
  question: How is a resource fingerprinted?
  call: [recall, {query: "How is a resource fingerprinted?"}]
  grep: '^func .*[fF]ingerprint'
  read: true
  answer: [resources/resource_transformers/integrity/integrity.go:56]
- tree: django
  question: Who calls make_password?
  call: [trace_path, {function_name: make_password, direction: inbound, depth: 1}]
  grep: 'make_password\('
  answer: [django/contrib/auth/base_user.py:99, django/contrib/auth/base_user.py:116, django/contrib/auth/models.py:145]
- tree: django
  question: Who calls the session's cycle_key?
  call: [trace_path, {function_name: SessionBase.cycle_key, direction: inbound, depth: 1, include_unproven: true}]
  grep: '\.cycle_key\('
  answer: [django/contrib/auth/__init__.py:111, django/contrib/auth/__init__.py:220]
- tree: django
  question: Which classes derive from BasePasswordHasher, at any depth?
  call: [trace_path, {function_name: BasePasswordHasher, direction: inbound, edge_types: [INHERITS]}]
  grep: 'class .*\(.*PasswordHasher\)'
  answer: [django/contrib/auth/hashers.py:259, django/contrib/auth/hashers.py:315, django/contrib/auth/hashers.py:326,
    django/contrib/auth/hashers.py:427, django/contrib/auth/hashers.py:498, django/contrib/auth/hashers.py:515, django/contrib/auth/hashers.py:557,
    django/contrib/auth/hashers.py:599, django/contrib/auth/hashers.py:641, django/contrib/auth/hashers.py:685]
- tree: django
  question: Where does the error "The number of GET/POST parameters exceeded" come from?
  call: [search_code, {pattern: The number of GET/POST parameters exceeded, path_filter: ^django/}]
  grep: The number of GET/POST parameters exceeded
  answer: [django/http/multipartparser.py:195, django/http/request.py:482]
- tree: django
  question: How is a request checked for CSRF?
  call: [recall, {query: "How is a request checked for CSRF?"}]
  grep: '^\s*(def|class) .*([cC]srf|CSRF)'
  read: true
  answer: [django/middleware/csrf.py:205]
- tree: django
  question: How is a password reset token verified?
  call: [recall, {query: "How is a password reset token verified?"}]
  grep: '^\s*(def|class) .*(PasswordReset|reset_token|check_token)'
  read: true
  answer: [django/contrib/auth/tokens.py:30]
- tree: django
  question: How is the order of migrations to apply worked out?
  call: [recall, {query: "How is the order of migrations to apply worked out?"}]
  grep: '^\s*def .*(plan|migrat)'
  read: true
  answer: [django/db/migrations/executor.py:22]
- tree: hono
  question: Who calls timingSafeEqual?
  call: [trace_path, {function_name: timingSafeEqual, direction: inbound, depth: 1}]
  grep: 'timingSafeEqual\('
  answer: [src/middleware/basic-auth/index.ts:119, src/middleware/basic-auth/index.ts:120,
    src/middleware/bearer-auth/index.ts:198, src/middleware/bearer-auth/index.ts:201]
- tree: hono
  question: Who calls compose?
  call: [trace_path, {function_name: compose, direction: inbound, depth: 1}]
  grep: '\bcompose\('
  answer: [src/hono-base.ts:226, src/hono-base.ts:451, src/middleware/combine/index.ts:102]
- tree: hono
  question: Which classes implement Router?
  call: [trace_path, {function_name: src.router.Router, direction: inbound, depth: 1, edge_types: [IMPLEMENTS]}]
  grep: 'implements Router'
  answer: [src/router/trie-router/router.ts:5, src/router/linear-router/router.ts:11, src/router/pattern-router/router.ts:8,
    src/router/smart-router/router.ts:4, src/router/reg-exp-router/router.ts:48, src/router/reg-exp-router/prepared-router.ts:9]
- tree: hono
  question: Where does the error "Context is not finalized" come from?
  call: [search_code, {pattern: Context is not finalized}]
  grep: Context is not finalized
  answer: [src/hono-base.ts:458]
- tree: hono
  question: How are CORS preflight requests answered?
  call: [recall, {query: "How are CORS preflight requests answered?"}]
  grep: '[pP]reflight|const cors\b'
  read: true
  answer: [src/middleware/cors/index.ts:63]
- tree: hono
  question: How are middleware handlers chained?
  call: [recall, {query: "How are middleware handlers chained?"}]
  grep: '(const|function) \w*([cC]ompose|[cC]hain|[dD]ispatch)'
  read: true
  answer: [src/compose.ts:15]

# Twenty more about applications: healthchecks 29b5ec25, spring-petclinic edf4db28a, BookStack 6f1c54d01, lobsters 57268d76
# and microservices-demo 34ffea917.
- tree: healthchecks
  question: Who calls create_flip?
  call: [trace_path, {function_name: create_flip, direction: inbound, depth: 1}]
  grep: 'create_flip\('
  answer: [hc/api/models.py:537, hc/api/views.py:557, hc/api/views.py:582, hc/front/views.py:650, hc/front/views.py:830, hc/front/views.py:855]
- tree: healthchecks
  question: Which integrations spend the SMS quota through authorize_sms?
  call: [trace_path, {function_name: authorize_sms, direction: inbound, depth: 1}]
  grep: 'authorize_sms\('
  answer: [hc/integrations/sms/transport.py:55, hc/integrations/whatsapp/transport.py:59]
- tree: healthchecks
  question: How is a check's status worked out?
  call: [recall, {query: "How is a check's status worked out?"}]
  grep: '^\s*def .*status'
  read: true
  answer: [hc/api/models.py:354]
- tree: healthchecks
  question: How is a login link sent?
  call: [recall, {query: "How is a login link sent?"}]
  grep: '^\s*def .*(login|link)'
  read: true
  answer: [hc/accounts/models.py:138]
- tree: healthchecks
  question: "A bug: no alert is sent when a check goes down after its grace time."
  call: [recall, {query: "No alert is sent when a check goes down after its grace time"}]
  grep: '^\s*def .*(alert|down|grace)'
  read: true
  answer: [hc/api/management/commands/sendalerts.py:123]
- tree: spring-petclinic
  question: What handles /owners/new?
  call: [search_code, {pattern: '"/owners/new"', path_filter: ^src/main/java}]
  grep: '"/owners/new"'
  answer: [src/main/java/org/springframework/samples/petclinic/owner/OwnerController.java:72,
    src/main/java/org/springframework/samples/petclinic/owner/OwnerController.java:77]
- tree: spring-petclinic
  question: Who looks owners up with findByLastNameStartingWith?
  call: [trace_path, {function_name: findByLastNameStartingWith, direction: inbound, depth: 1}]
  grep: 'findByLastNameStartingWith\('
  answer: [src/main/java/org/springframework/samples/petclinic/owner/OwnerController.java:133]
- tree: spring-petclinic
  question: How is a pet validated?
  call: [recall, {query: "How is a pet validated?"}]
  grep: '(class|void|boolean) .*[vV]alid'
  read: true
  answer: [src/main/java/org/springframework/samples/petclinic/owner/PetValidator.java:37]
- tree: BookStack
  question: Who calls publishDraft?
  call: [trace_path, {function_name: publishDraft, direction: inbound, depth: 1}]
  grep: 'publishDraft\('
  answer: [app/Entities/Controllers/PageController.php:87, app/Entities/Controllers/PageController.php:124,
    app/Entities/Controllers/PageApiController.php:82, app/Entities/Tools/Cloner.php:43]
- tree: BookStack
  question: How is a page exported to PDF?
  call: [recall, {query: "How is a page exported to PDF?"}]
  grep: 'function .*([pP]df|PDF)'
  read: true
  answer: [app/Entities/Tools/ExportFormatter.php:90]
- tree: BookStack
  question: How is an image's thumbnail made?
  call: [recall, {query: "How is an image's thumbnail made?"}]
  grep: 'function .*[tT]humb'
  read: true
  answer: [app/Uploads/ImageResizer.php:62]
- tree: BookStack
  question: Show the code of LoginService's attempt.
  call: [get_code_snippet, {qualified_name: LoginService.attempt}]
  grep: 'function attempt\('
  read: true
  answer: [app/Access/LoginService.php:153]
- tree: lobsters
  question: Where are votes cast?
  call: [trace_path, {function_name: vote_thusly_on_story_or_comment_for_user_because, direction: inbound, depth: 1}]
  grep: 'vote_thusly_on_story_or_comment_for_user_because'
  answer: [app/controllers/stories_controller.rb:251, app/controllers/stories_controller.rb:267, app/controllers/stories_controller.rb:287,
    app/controllers/comments_controller.rb:242, app/controllers/comments_controller.rb:258, app/controllers/comments_controller.rb:282,
    app/models/story.rb:883]
- tree: lobsters
  question: How is a story's hotness calculated?
  call: [recall, {query: "How is a story's hotness calculated?"}]
  grep: 'def .*hotness'
  read: true
  answer: [app/models/story.rb:563]
- tree: lobsters
  question: How is a user banned?
  call: [recall, {query: "How is a user banned?"}]
  grep: 'def .*ban'
  read: true
  answer: [app/models/user.rb:294]
- tree: lobsters
  question: Show the code that disables a user's invitations.
  call: [get_code_snippet, {qualified_name: User.disable_invite_by_user_for_reason!}]
  grep: 'def disable_invite'
  read: true
  answer: [app/models/user.rb:264]
- tree: microservices-demo
  question: Where does the front end convert currencies?
  call: [trace_path, {function_name: frontendServer.convertCurrency, direction: inbound, depth: 1}]
  grep: 'convertCurrency\('
  answer: [src/frontend/handlers.go:84, src/frontend/handlers.go:171, src/frontend/handlers.go:290, src/frontend/rpc.go:95]
- tree: microservices-demo
  question: Where does the error "failed to charge card" come from?
  call: [search_code, {pattern: failed to charge card}]
  grep: failed to charge card
  answer: [src/checkoutservice/main.go:254]
- tree: microservices-demo
  question: How is an order placed?
  call: [recall, {query: "How is an order placed?"}]
  grep: '^func .*[pP]laceOrder(Handler)?\('
  read: true
  answer: [src/checkoutservice/main.go:230]
- tree: microservices-demo
  question: How is the shipping quote computed?
  call: [recall, {query: "How is the shipping quote computed?"}]
  grep: '^func .*Quote\w*\('
  read: true
  answer: [src/shippingservice/main.go:119]
