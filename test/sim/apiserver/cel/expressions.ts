// Inputs only. What a real server made of each is in fixtures/answers.jsonl, written by record-answers.ts.

const [text, int] = [{ type: 'string', maxLength: 40 }, { type: 'integer' }]
const object = (properties: object, rest = {}) => ({ type: 'object', properties, ...rest })
const list = (items: object, rest = {}) => ({ type: 'array', items, maxItems: 7, ...rest })
const map = (additionalProperties: object) => ({ type: 'object', additionalProperties, maxProperties: 5 })
const formatted = (format: string) => ({ type: 'string', format })
const set = (items: object) => list(items, { 'x-kubernetes-list-type': 'set' })
const either = { 'x-kubernetes-int-or-string': true }
const free = { 'x-kubernetes-preserve-unknown-fields': true }
const keyed = list(object({ name: text, n: int }, { required: ['name'] }), {
  'x-kubernetes-list-type': 'map',
  'x-kubernetes-list-map-keys': ['name'],
})
const part = (name: string, n: number) => ({ name, n })

/** The fields of `self`, each with its schema and value. */
export const fields: Record<string, [schema: object, value?: unknown]> = {
  i: [int, 3],
  d: [{ type: 'number' }, 2],
  b: [{ type: 'boolean' }, true],
  s: [text, 'héllo wörld'],
  bad: [text, '(x'],
  long: [{ type: 'string' }, 'abc'],
  mode: [{ type: 'string', enum: ['Fast', 'Slowly'] }, 'Fast'],
  absent: [text],
  nil: [{ ...text, nullable: true }, null],
  port: [either, 80],
  share: [{ ...either, maxLength: 9 }, '50%'],
  every: [formatted('duration'), '1h30m'],
  wordy: [formatted('duration'), '2 days 3 hr'],
  at: [formatted('date-time'), '2024-02-29T23:30:00.25+02:00'],
  lower: [formatted('date-time'), '2024-02-29t23:30:00z'],
  day: [formatted('date'), '2024-03-01'],
  data: [{ ...formatted('byte'), maxLength: 20 }, 'aGk='],
  slashed: [formatted('byte'), '/+8='],
  ints: [list(int), [3, 1, 2]],
  none: [list({ type: 'number' }), []],
  texts: [list(text), ['b', 'a']],
  many: [{ type: 'array', items: { type: 'string' } }, ['x']],
  holes: [list({ ...int, nullable: true }), [1, null]],
  tags: [set(text), ['a', 'b']],
  times: [list(set(formatted('duration'))), [['1s'], ['1s']]],
  wholes: [list(set({ type: 'number' })), [[1], [1], [1.5], [1.5]]],
  lists: [
    list(keyed),
    [
      [part('a', 1), part('b', 2)],
      [part('b', 2), part('a', 1)],
      [part('b', 5), part('c', 3)],
    ],
  ],
  parts: [keyed, [part('a', 1), { name: 'b' }]],
  limits: [map(int), { cpu: 2, 'a.b/c': 1 }],
  labels: [map(text), { app: 'web' }],
  gaps: [map({ ...int, nullable: true }), { a: null }],
  inner: [object({ x: int, y: object({ z: text }), n: { ...int, nullable: true } }), { x: 1, n: null }],
  other: [object({ x: int }), { x: 1 }],
  pairs: [
    list(object({ x: int, n: { ...int, nullable: true } })),
    [{ x: 1 }, { n: 1 }, { n: null }, { n: null }, { x: 1, n: null }],
  ],
  maps: [list(map({ ...int, nullable: true })), [{ a: 1 }, { b: 1 }, { a: null }]],
  escapes: [
    list(object({ a__b__c: int, 'a-b': int })),
    [{ a__b__c: 1 }, { a__b__c: 2 }, { 'a-b': 1 }, { 'a-b': 2 }],
  ],
  solids: [set(object({ x: int }, { 'x-kubernetes-map-type': 'atomic' })), [{ x: 1 }]],
  blobs: [set(formatted('byte')), ['YQ==']],
  rows: [list(list(list(int, { nullable: true }))), [[[1]], [null], [null, [1]], [[1], null]]],
  cells: [list(list(object({ x: int }, { nullable: true }))), [[{ x: 1 }], [null]]],
  columns: [list(map(list(int, { nullable: true }))), [{ a: [1] }, { a: null }]],
  empty: [{ type: 'object' }, {}],
  frees: [list({ type: 'object', ...free }), [{ a: [1] }, { a: [1] }, { a: [2] }, { b: [1] }]],
  untyped: [free, 1],
  embedded: [
    { type: 'object', ...free, 'x-kubernetes-embedded-resource': true },
    { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'p', labels: { a: 'b' } } },
  ],
  odd: [
    object({ namespace: int, 'a-b': int, 'a.b': int, 'a/b': int, a__b: int, in: int, '1st': int }),
    { namespace: 1, 'a-b': 2, 'a.b': 3, 'a/b': 4, a__b: 5, in: 6, '1st': 7 },
  ],
}

const each = (template: string, ...values: string[]) =>
  values.map((value) => template.replaceAll('#', () => value))
const words = (template: string, values: string) => each(template, ...values.split(' '))
const lines = ({ raw }: TemplateStringsArray) => raw[0]!.trim().split(/\n| ;; /)

const language = lines`
1 + 2 * 3 - 4 / 2 % 3 ;; -7 / 2 ;; -7 % 3 ;; 0x1F + -0x1 ;; 1u + 2U ;; .5 + 1e1 + 2.5E-1 ;; --self.i ;; !!self.b ;; - self.i ;; !-self.i ;; 1 - -1
9223372036854775807 + self.i ;; -9223372036854775808 ;; 9223372036854775808 ;; 18446744073709551616u ;; 1e999 ;; 1u - 2u ;; -9223372036854775808 % -1
self.i / 0 ;; self.i % 0 ;; self.d / 0.0 ;; 0.0 / 0.0 < 1.0 ;; 0.0 / 0.0 == 0.0 / 0.0 ;; 1. ;; 1 + ;; (1 ;; 1 = 1 ;; a ? b ;; 'a ;; 1 & 2 ;; [1,] ;; [,] ;; {'a': 1,} ;; size(1,)
'a\n\x41\101\u00e9\U0001F600\?' ;; r'\d' ;; """a"b""" ;; '''a''' ;; b'\xff\303é'.size() ;; '\d' ;; '\ud800' ;; b'\u00e9' ;; bR'\n'.size() ;; rb'\n'.size()
self.i == 3.0 ;; self.d == 2 ;; self.d == 2.0 ;; self.i < 3.5 ;; self.d >= 2u ;; dyn(self.i) == 3.0 ;; self.i + self.d ;; self.i + 1u ;; self.i == '3' ;; self.s < 'i' ;; false < true
'\uffff' < '\U00010000' ;; b'a' < b'ab' ;; [1] < [2] ;; self.b ? 1 : 'a' ;; self.i ? 1 : 2 ;; self.b ? 1 : dyn('a') ;; false ? 1 : true ? 2 : 3 ;; self.i && true
self.absent == 'a' || true ;; self.absent == 'a' && false ;; self.absent == 'a' || false ;; true && self.absent == 'a' ;; self.port || true ;; self.port && true
[1, 'a'] ;; [1, dyn(2)] ;; [dyn(1), dyn('a')] ;; [[], [1]] ;; [1, 2.0] ;; {'a': 1, 'b': 'c'} ;; {1: 1, 'b': 2} ;; {'a': 1, 'a': 2} ;; [null, 1] ;; [] + [1] ;; {1: 'a'}[1]
self.ints[3] ;; self.ints[-1] ;; self.ints[1u] ;; self.ints[dyn(1.0)] ;; self.limits['x'] ;; self.limits.cpu ;; self.limits['a.b/c'] ;; self.inner['x'] ;; self.s[0]
2 in self.ints ;; 'a' in self.ints ;; 'cpu' in self.limits ;; self.mode in ['Fast', 'Slow'] ;; 'x' in self.inner ;; dyn(1.0) in [1] ;; 1 in [] ;; self.port in ['a'] ;; self.port in [80]
self.nothing ;; has(self.nothing) ;; nothing ;; nothing(1) ;; self.i.x ;; self.s.nothing() ;; has(self) ;; has(self.limits['a']) ;; .self.i ;; if ;; self.in ;; Nothing{a: 1}
has(self.absent) ;; has(self.nil) ;; has(self.inner.y.z) ;; has(self.limits.cpu) ;; has(self.gaps.a) ;; has(self.port.x) ;; self.port.x ;; self.nil ;; self.nil == null ;; self.inner == null ;; self.every != null
self.gaps.a ;; dyn(self.holes[1]) == null ;; type(self.holes[1]) == null_type ;; self.holes[1] + 1 ;; self.ints == null ;; null == null
type(self.port) == int ;; type(self.share) == string ;; type(self.d) ;; type(self.inner) ;; type(self.ints) == list ;; type(type(1)) ;; type(self.every) == google.protobuf.Duration ;; type(1) == dyn
self.port > 1 ;; self.share > 1 ;; self.share == 50 ;; self.port + 1 ;; self.share + 'a' ;; self.port.size() ;; self.port.matches('a') ;; self.share.endsWith('%') ;; self.port.lowerAscii() ;; int(self.port) ;; string(self.port)
self.inner == self.inner ;; self.inner == self.other ;; self.other == self.other ;; self.other == {'x': 1} ;; self.limits == {'cpu': 2, 'a.b/c': 1} ;; size(self.inner) ;; self.empty == self.empty ;; self.odd == self.odd
self.frees[0] == self.frees[1] ;; self.frees[0] == self.frees[2] ;; self.frees[0] == self.frees[3] ;; self.frees[0].a ;; dyn(self.frees[0]).a ;; self.untyped ;; dyn(self).untyped == 1
self.embedded.kind + self.embedded.apiVersion + self.embedded.metadata.name ;; has(self.embedded.metadata.generateName) ;; self.embedded.metadata.labels ;; self.metadata.name
self.odd.namespace ;; self.odd.__namespace__ ;; self.odd.a__dash__b + self.odd.a__dot__b + self.odd.a__slash__b ;; self.odd.a__underscores__b ;; self.odd.a__b ;; self.odd.__in__ ;; self.odd.?namespace
self.tags == ['b', 'a'] ;; ['b', 'a'] == self.tags ;; self.tags == ['a', 'a'] ;; self.tags + ['c', 'a', 'c'] ;; ['a'] + self.tags ;; self.tags + self.texts == self.texts ;; self.texts + self.tags ;; self.texts == ['a', 'b']
self.pairs.map(a, self.pairs.map(b, a == b)) ;; self.maps.map(a, self.maps.map(b, a == b)) ;; self.escapes.map(a, self.escapes.map(b, a == b)) ;; self.solids == self.solids ;; self.solids + self.solids
self.blobs + self.blobs == self.blobs && false ;; self.blobs == self.blobs || true ;; true || self.blobs == self.blobs ;; [1, 2].exists(n, n == 2 || self.solids == self.solids)
self.rows[0] == self.rows[1] ;; self.rows[1] == self.rows[0] ;; self.rows[1] == self.rows[1] ;; self.rows[0] != self.rows[1] ;; self.rows[0][0] == self.rows[1][0] ;; self.rows[1][0] == self.rows[0][0]
self.cells[0] == self.cells[1] ;; self.cells[1] == self.cells[0] ;; self.columns[0] == self.columns[1] ;; self.columns[1] == self.columns[0] ;; [self.rows[0][0]] == self.rows[1] ;; self.rows[0] == [self.rows[1][0]]
self.rows[1][0] in self.rows[0] ;; self.rows[0][0] in self.rows[1] ;; self.rows[1][0] in self.rows[2] ;; self.rows[1][0] in self.rows[3] ;; self.rows[0][0] in [self.rows[1][0]] ;; self.rows[1][0] in [self.rows[0][0]]
self.rows[0].indexOf(self.rows[1][0]) ;; self.rows[3].indexOf(self.rows[1][0]) ;; self.rows[2].lastIndexOf(self.rows[1][0]) ;; self.rows[2].indexOf(self.rows[0][0]) ;; sets.contains(self.rows[0], self.rows[1]) ;; sets.intersects(self.rows[1], self.rows[0])
[self.rows[0]] == [self.rows[1]] ;; {'a': self.rows[0]} == {'a': self.rows[1]} ;; self.rows[0] in [self.rows[1]] ;; self.rows[1] in [self.rows[0]]
dyn(self.ints) == 1 ;; dyn(self.ints) != 1 ;; dyn(self.inner) != 1 ;; self.tags in [['b', 'a']] ;; ['b', 'a'] in [self.tags] ;; self.blobs != self.blobs ;; [self.blobs] == [self.blobs]
duration('1s') in self.times[0] + [duration('2s')] ;; duration('2s') in self.times[0] + [duration('2s')] ;; self.rows.indexOf(self.rows[1]) ;; self.rows[1] in self.rows
url('/a') == url(self.long) ;; url('/a') != url('/b') ;; quantity('1') != quantity('2') ;; self.at.getHours('America/New_York') ;; isURL(self.long) ;; url(self.s).getScheme() == 'https' ;; self.?long.orValue('') == self.long ;; self.long.format([]) ;; self.texts.map(x, x).join() == 'a' ;; self.texts.filter(x, true).isSorted() ;; ['a'].isSorted()
self.parts + self.parts == self.parts ;; (self.parts + self.parts).size() ;; self.lists[0] + self.lists[1] == self.lists[0] ;; self.parts.all(i, p, p.?name.optMap(o, o.size() <= 3).orValue(true)) ;; self.parts.transformList(i, p, p.?n.hasValue()) ;; self.parts.transformList(i, p, has(p.n)) ;; self.parts.transformList(i, p, p.name) ;; (self.parts + self.parts).map(p, p.name) ;; self.parts + self.lists[2].filter(p, true) ;; self.texts + self.texts ;; self.?parts.value() + self.parts == self.parts ;; [self.every] + self.times[0] ;; (self.times[0] + self.times[0])[1] ;; self.none + [1.0] ;; self.wholes[0] + self.wholes[0] ;; self.tags + self.tags
type(optional.of(self).every.value()) ;; type(optional.of(self).value().every) ;; type([self.?wholes].map(o, o.value()[0][0])[0]) ;; self.?odd.optMap(o, o.a__dash__b).value() ;; [self.?odd].map(o, o.value().a__dash__b) ;; type(self.times.first()[0].value()) ;; self.ints + [4] ;; self.texts + [self.s] ;; self.wholes[2] + [1.0] ;; self.maps + [{'a': 1}]
self.times[0] == self.times[1] ;; self.wholes[0] == self.wholes[1] ;; self.wholes[2] == self.wholes[3]
self.lists[0] == self.lists[1] ;; self.lists[0] == self.lists[2] ;; (self.lists[0] + self.lists[2]).map(p, p.n) ;; self.lists[0][0] in self.lists[1] ;; self.lists[0] == self.parts
self.ints.all(x, x > 0) ;; self.ints.exists(x, x > 2) ;; self.ints.exists_one(x, x > 1) ;; self.ints.existsOne(x, x > 2) ;; self.ints.map(x, x * 2) ;; self.ints.map(x, x > 1, x + 1) ;; self.ints.filter(x, x > 1)
self.parts.all(p, p.n > 1) ;; self.parts.all(p, p.n > 0) ;; self.parts.exists(p, p.n == 1) ;; self.parts.exists_one(p, p.n == 1) ;; self.parts.map(p, p.n) ;; self.ints.all(x, x) ;; self.i.all(x, true) ;; self.inner.all(x, true) ;; self.port.all(x, true)
self.ints.all(1, true) ;; self.ints.all(self, self > 0) && self.b ;; self.ints.all(x, self.ints.exists(x, x == 1) && x > 0) ;; self.labels.map(k, k) ;; self.labels.all(k, self.labels[k].matches('^[a-z]+$')) ;; [].all(x, x > 1)
self.ints.all(i, x, i < x) ;; self.limits.exists(k, v, k == 'cpu' && v == 2) ;; self.ints.existsOne(i, x, x == i) ;; self.ints.exists_one(i, x, x > 2) ;; self.ints.all(x, x, true) ;; self.labels.all(k, v, v.contains('w'))
self.ints.transformList(i, x, i * x) ;; self.ints.transformList(i, x, i > 0, x) ;; self.ints.transformMap(i, x, x + 1) ;; self.limits.transformMap(k, v, v > 1, k) ;; self.limits.transformMapEntry(k, v, {v: k}) ;; self.ints.transformMapEntry(i, x, {'a': x}) ;; self.ints.transformMapEntry(i, x, x)
self.many.all(x, x.contains('a')) ;; self.many.all(x, x == 'a') ;; self.many.all(x, self.many.exists_one(y, x == y)) ;; self.long.matches('^a+b*c$') ;; self.mode.contains(self.mode) ;; self.share.matches('^[0-9]+%$') ;; self.s + string(self.i) == self.s
self.parts.filter(p, has(p.n)).all(p, p.name.contains('a')) ;; self.texts.filter(x, x != '').all(x, x.contains('a')) ;; self.texts.map(x, x + 'a').exists(x, x.matches('aa')) ;; self.s.split(' ').all(x, x.size() > 1) ;; self.s.split(' ').all(x, x.matches('l'))
['ab', 'c'].all(x, x.contains('a')) ;; (self.texts + ['a']).all(x, x.contains('a')) ;; [self.s][0].contains('a') ;; (self.b ? self.s : self.mode).contains('a') ;; [has(self.s), has(self.nil)].filter(x, x).size() ;; (has(self.s) ? 1 : 0) + (has(self.nil) ? 1 : 0)
self.parts.all(a, self.parts.exists_one(b, a.name == b.name)) ;; self.labels.all(k, !k.find('^([^/]+)').endsWith('example.com')) ;; self.parts.map(p, p.name).all(n, n in self.tags) ;; self.parts.filter(p, p.name == 'a')[0].name.contains('a')
self.?absent.orValue('x') ;; self.?s.orValue(self.absent) ;; self.?inner.y.z.hasValue() ;; self.inner.?y.?z.or(self.?s).value() ;; self.?absent.value() ;; self.?nothing ;; self.?i.orValue('a') ;; self.?i == optional.of(3) ;; self.?i == 3 ;; self.?nil.hasValue()
self.ints[?5].orValue(0) ;; self.limits[?'cpu'].value() ;; self.?limits['x'].hasValue() ;; self.?ints[0].value() ;; self.?limits.cpu.value() ;; has(self.?inner.x) ;; has(self.inner.?y.z) ;; has(self.?inner) ;; self.?s.size() ;; self.?s.orValue('').contains('a') ;; self.?s == self.?absent
[?self.?absent, ?self.?s] ;; {?'a': self.?absent, 'b': 'c'} ;; [?1] ;; self.?i.optMap(x, x + 1).value() ;; self.?absent.optMap(x, x + 'a').hasValue() ;; self.?inner.optFlatMap(x, x.?x).value() ;; self.i.optMap(x, x) ;; self.?i.optFlatMap(x, x)
optional.none() == optional.none() ;; optional.none().orValue(1) ;; self.ints.first().value() ;; self.none.last().hasValue() ;; optional.unwrap([self.?s, self.?absent]) ;; [self.?i].unwrapOpt() ;; type(self.?i) == optional_type
self.every ;; self.wordy ;; self.at ;; self.lower ;; self.day ;; self.data ;; self.slashed.size() ;; self.data == b'hi' ;; self.every == '1h30m' ;; self.every > duration('1h') ;; self.day - self.at ;; self.at + self.every ;; self.every + self.day < self.at ;; self.every * 2 ;; -self.every
timestamp('9999-12-31T23:59:59Z') + self.every ;; timestamp('9999-12-31T23:59:59Z') - self.at ;; int(self.at) ;; int(self.every) ;; timestamp(86400) ;; timestamp(self.s) ;; duration(self.s) ;; duration(self.i) ;; int(self.s) ;; double(self.s) ;; bool(self.s) ;; uint(-self.i) ;; int(self.d * 1e19) ;; int(-2.9) ;; uint(-0.5 * self.d) ;; string(self.data) ;; bytes(self.s).size() ;; string(b'\xff' + self.data)
self.ints.isSorted() ;; self.texts.min() ;; self.ints.max() ;; self.ints.sum() ;; self.none.sum() == 0.0 ;; self.none.min() ;; [self.every, self.every].sum() ;; self.texts.sum() ;; self.parts.isSorted() ;; self.ints.indexOf(2) ;; self.texts.lastIndexOf('z') ;; [1u, 2u].sum() ;; [0.5, 1.0].sum() ;; [].sum()
sets.contains(self.ints, [1, 1]) ;; sets.equivalent(self.tags, self.texts) ;; sets.intersects(self.ints, []) ;; sets.contains(self.ints, ['a'])
self.ints.sort() ;; self.ints.distinct() ;; self.ints.slice(0, 1) ;; lists.range(2) ;; [[1]].flatten() ;; self.s.reverse() ;; cel.bind(x, 1, x) ;; math.greatest(1, 2) ;; base64.encode(self.data) ;; authorizer.path('a') ;; jsonpatch.escapeKey('a')
self.s.size() ;; size('😀') ;; self.s.contains('ö') ;; self.s.startsWith('hé') ;; matches(self.s, 'w.r') ;; self.s.matches('(') ;; self.s.matches(self.bad) ;; self.s.matches('(?=a)') ;; self.s.matches('\\p{L}+ ') ;; matches('(', 'a')
self.s.find('l+') ;; self.s.find('z') ;; self.s.findAll('l') ;; self.s.findAll('l', 2) ;; self.s.findAll('l', 0) ;; 'baab😀'.findAll('a*') ;; self.s.find('(') ;; self.s.findAll(self.bad)
self.s.upperAscii() ;; 'ÀB'.lowerAscii() ;; ' \u0085a\ufeff '.trim().size() ;; self.texts.join() ;; self.texts.join(', ') ;; self.ints.join() ;; self.s.split(' ').join('-') ;; strings.quote('a"\n\\é') ;; self.s.replace('l', self.s).contains('a')
`

const libraries = [
  ...words(
    '#',
    "double('1e3') double('-Inf') double('1_0') double('.5') int('+7') int('0x1') int('1.0') uint('7') bool('T') bool('yes')",
  ),
  ...words('string(#)', '1.0 1e6 1e20 1e21 123456789.5 1e-4 1e-5 -0.0 1.0/0.0 1u true'),
  ...words("duration('#')", '0 1.5h -1m1s 1ns 1µs .5s 1d 1 2562048h 100000h1ns'),
  ...words(
    "timestamp('#')",
    '2024-01-01T00:00:00.123456789123-03:30 2024-01-01 2023-02-29T00:00:00Z 0000-01-01T00:00:00Z 1969-12-31T23:59:59.5Z',
  ),
  ...words(
    'self.at.get#()',
    'FullYear Month DayOfYear DayOfMonth Date DayOfWeek Hours Minutes Seconds Milliseconds',
  ),
  ...words("self.at.getHours('#')", '+05:30 -08:00 UTC 02:00 Nowhere/Town'),
  ...words('self.every.get#()', 'Hours Minutes Seconds Milliseconds'),
  ...words(
    "'a😀ba'.#",
    "charAt(1) charAt(4) charAt(5) charAt(-1) substring(1) substring(1,2) substring(4) substring(5) substring(2,1) substring(0,9) indexOf('b') indexOf('') indexOf('a',1) indexOf('a',4) indexOf('a',9) indexOf('a',-1) indexOf('',9) indexOf('',-1) lastIndexOf('a') lastIndexOf('') lastIndexOf('a',2) lastIndexOf('a',4) lastIndexOf('a',-1) lastIndexOf('',9)",
  ),
  ...words(
    "'a,😀,'.#",
    "split(',') split('') split(',',0) split(',',1) split(',',2) split('',2) split(',',-1) replace(',','$&') replace('','-') replace(',','',1) replace(',','',0) replace('','-',2)",
  ),
  ...["''.split(',')", "''.split('')", "''.indexOf('a')", "''.lastIndexOf('a')"],
  ...each("'#'.format([self.i])", '%d%%', '%s', '%b', '%o', '%x', '%f', '%5d', '%', 'none', '%d %d', '%z'),
  ...words(
    "'%s'.format([#])",
    "1e6 1e21 0.1 null [1.5] ['a'] [b'a'] {'b':self.every,'a':self.every} [self.at] {1:[true]} self.?i",
  ),
  ...words("'%f/%.0f/%.2f'.format([#,#,#])", '2.5 0.125 -1234567.891'),
  ...words("'%X'.format([#])", "'é' self.data -255 self.d"),
  "'%d'.format([self.share])",
  "'%s %d'.format(['a', 1])",
  ...words(
    "isURL('#')",
    'https://a.b/c /path a.b a:b mailto:a@b http:// http://a:b http://a:80:80 http://[::1]:80 http://[::1 //a/b * http://a/%zz http://a?%zz http://u:p@a http://a#b http://a/#b http://a%20b http://é :a 1a://b http://a\\\\b',
  ),
  ...[
    "isURL('')",
    "isURL('http://a b')",
    "isURL('http://a/b c')",
    "url('a')",
    "url('/a') == url('/a')",
    "url('/a b/é').getEscapedPath()",
  ],
  ...words(
    "url('HTTPS://u@[::1]:8443/a%2fb/c?x=1&x=a+b%21&y&z;=1#f').get#()",
    'Scheme Host Hostname Port EscapedPath Query',
  ),
  ...words("url('/a').get#()", 'Scheme Host Port Query'),
  ...words(
    "isIP('#')",
    '1.2.3.4 01.2.3.4 1.2.3.04 1.2.3 256.1.1.1 ::1 ::ffff:1.2.3.4 ::ffff:102:304 ::1.2.3.4 fe80::1%eth0 1::2::3 0.0.0.0 1:2:3:4:5:6:7::',
  ),
  ...words("isCIDR('#')", '10.0.0.0/8 10.0.0.1/8 10.0.0.0/33 10.0.0.0/08 10.0.0.0 ::/0 ::ffff:1.2.3.4/128'),
  ...words("ip.isCanonical('#')", '1.2.3.4 2001:DB8::1 2001:db8:0:0:0:0:0:1 2001:db8::1 x'),
  ...words(
    "[ip('#')].map(a, [a.isUnspecified(), a.isLoopback(), a.isLinkLocalUnicast(), a.isLinkLocalMulticast(), a.isGlobalUnicast(), a.family() == 4])",
    '0.0.0.0 127.1.1.1 169.254.0.1 224.0.0.9 224.0.1.1 255.255.255.255 10.0.0.1 :: ::1 fe80::1 ff12::1 ff05::1 fc00::1',
  ),
  ...words(
    "cidr('10.1.2.3/16').#",
    "containsIP('10.1.9.9') containsIP(ip('10.2.0.0')) containsIP('::1') containsIP('x') containsCIDR('10.1.0.0/16') containsCIDR(cidr('10.0.0.0/8')) prefixLength() ip()==ip('10.1.2.3') masked()==cidr('10.1.0.0/16') masked()!=cidr('10.1.2.3/16')",
  ),
  ...[
    "string(cidr('2001:0db8::1/32').masked())",
    "string(ip('0::01'))",
    'cidr(self.s)',
    'isIP(self.long)',
    "type(ip('::1')) == net.IP",
  ],
  ...words("isQuantity('#')", '1 1.5Gi 1e3 1K 1ki -1m Mi . 1.2.3'),
  ...words(
    "quantity('#').isInteger()",
    '1 1.0 1000m 1.5k 1.5Gi 1Gi 1Ei 1Ti 100Ti 9E 10E 1e2 0 0m 9223372036854775807',
  ),
  ...words(
    "quantity('1Ki').#",
    "asInteger() asApproximateFloat() add(1).asInteger() sub(quantity('1m')).isInteger() sub(quantity('1m')).asInteger() add(quantity('0m')).isInteger() compareTo(quantity('1024')) isLessThan(quantity('1k')) isGreaterThan(quantity('1k')) sign()",
  ),
  ...[
    "quantity('1k') == quantity('1000')",
    "sign(quantity('-1n'))",
    "quantity('1K')",
    'quantity(self.s)',
    "quantity('1') < quantity('2')",
    "quantity('300m').asApproximateFloat()",
    'quantity(self.port)',
    'quantity(string(self.port)).isInteger()',
  ],
  ...words(
    "[isSemver('#'), isSemver('#', true)]",
    '1.2.3 v1.2.3 1.2 1 01.02.03 1.2.3-a.1+b 1.2.3-01 1.2-a 1.2.3+ 1.2.3.4 1.2.00-a 1.2.-a 1..2 1.2.3+01',
  ),
  ...words(
    "semver('1.2.3-a.1').compareTo(semver('#'))",
    '1.2.3 1.2.3-a 1.2.3-a.1+x 1.2.3-a.b 1.2.3-a.0 1.2.3-a.1.0 1.10.0 1.2.3-2',
  ),
  ...words(
    "semver('v1.2', true).#",
    "major() minor() patch() isLessThan(semver('2.0.0')) isGreaterThan(semver('2.0.0'))",
  ),
  ...["semver('1.0.0+a') == semver('1.0.0')", "semver('1')"],
  ...words(
    "['a-1', 'a-', '1.b', 'a/B', ''].map(x, format.#().validate(x).hasValue())",
    'dns1123Label dns1123Subdomain dns1035Label dns1123LabelPrefix dns1123SubdomainPrefix dns1035LabelPrefix qualifiedName labelValue',
  ),
  ...words(
    "['/a', 'aGk=', '2024-01-01', '2024-01-01T00:00:00Z', '123e4567-e89b-12d3-a456-426614174000'].map(x, format.#().validate(x).hasValue())",
    'uri uuid byte date datetime',
  ),
  ...words("format.#().validate('-').value()", 'dns1123Label uuid byte date datetime uri'),
  ...[
    "format.named('uuid').value() == format.uuid()",
    "format.named('none').hasValue()",
    'format.none()',
    'format.labelValue().validate(self.s).hasValue()',
  ],
]

/** A real server evaluates these, and the simulator warns that it cannot. */
export const unmodelled = ["google.protobuf.Duration{seconds: 1} == duration('1s')", "'%e'.format([1.5])"]

export const expressions = [...language, ...unmodelled, ...libraries]
