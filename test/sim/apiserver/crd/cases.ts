// Inputs only. What a real server answered is in fixtures/answers.json, written by record-answers.ts.

const string = { type: 'string' }
const integer = { type: 'integer' }
const object = (properties: object, rest = {}) => ({ type: 'object', properties, ...rest })
const list = (items: unknown, rest = {}) => ({ type: 'array', items, ...rest })
const free = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true }
const keyed = { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] }
const set = { 'x-kubernetes-list-type': 'set' }
const embedded = { 'x-kubernetes-embedded-resource': true }
const intOrString = { 'x-kubernetes-int-or-string': true }
const scale = { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' }

export const version = (openAPIV3Schema: object = free, rest = {}) => ({
  name: 'v1',
  served: true,
  storage: true,
  schema: { openAPIV3Schema },
  ...rest,
})

export const definitionOf = (versions: object[], spec: object = {}, group = 'example.com') => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `widgets.${group}` },
  spec: { group, scope: 'Cluster', names: { plural: 'widgets', kind: 'Widget' }, versions, ...spec },
})

const formats: Record<string, string[]> = {
  'date-time': [
    '2024-02-29T10:00:00.5+01:00',
    '2023-02-29T10:00:00Z',
    '2024-01-01T24:00:00Z',
    '2024-01-01',
    '',
  ],
  date: ['2024-01-31', '2024-04-31'],
  duration: ['1h30m', '3 days', '0', '5', 'soon'],
  byte: ['YQ==', 'YQ', '', '!!!!'],
  ipv4: ['1.2.3.4', '01.2.3.4', '1.2.3', '256.0.0.1', '::1'],
  ipv6: ['::1', '1.2.3.4', 'fe80::1%eth0', '::ffff:1.2.3.4'],
  cidr: ['10.0.0.1/8', '10.0.0.0/33', '::/0', '10.0.0.0'],
  hostname: ['a.example.com', 'my-host', 'a', '-a', 'a_b', 'a.b'],
  uri: ['https://example.com/a', '/a', 'a', 'a:b', 'http://a b'],
  email: ['a@example.com', 'A <a@b>', 'a', 'a@'],
  uuid: ['123e4567-e89b-12d3-a456-426614174000', '123'],
  mac: ['00:11:22:33:44:55', '0011.2233.4455', '00:11'],
  isbn: ['0321751043', '978-0321751041', '0321751044'],
  creditcard: ['4111 1111 1111 1111', '4111111111111112'],
  hexcolor: ['#fff', '#ffff'],
  rgbcolor: ['rgb(1, 2,255)', 'rgb(1,2,256)'],
  ssn: ['123-45-6789', '123456789'],
  'k8s-short-name': ['a-b', 'a.b'],
  unheard: ['x'],
}

/** The schema of a field, and values to create it with. */
export const valueCases: Record<string, [schema: object, ...values: unknown[]]> = {
  integer: [
    { ...integer, minimum: 1, maximum: 10, exclusiveMaximum: true, multipleOf: 3 },
    3,
    0,
    10,
    '3',
    true,
    null,
    [],
    {},
  ],
  'whole number': [integer, 1.5, 1e30],
  int32: [{ ...integer, format: 'int32' }, 1, 2 ** 31, 1.5, 'a', true],
  number: [{ type: 'number', minimum: 0.5, exclusiveMinimum: true, multipleOf: 0.1 }, 0.7, 0.5, 0.75],
  text: [
    { ...string, minLength: 2, maxLength: 3, pattern: '^[^b]+$' },
    'aa',
    '😀😀😀',
    '😀',
    'bbbb',
    'bb',
    1,
  ],
  're2 pattern': [{ ...string, pattern: '(?i)^[[:alpha:]]\\pL\\z' }, 'Aé', '1é'],
  enum: [{ ...string, enum: ['a', 'b'], nullable: true }, 'a', 'c', 1, null],
  'number enum': [{ ...integer, enum: [1, 2] }, 1, 3],
  'int or string': [{ ...intOrString, anyOf: [integer, string] }, 1, 'a', true],
  'bare int or string': [intOrString, 1.5, {}],
  list: [list(string, { minItems: 1, maxItems: 2 }), [], ['a', 'b', 'c'], [null], [1], 'a'],
  'item default': [list({ ...string, default: 'a' }), [null, 'b']],
  set: [list(string, set), ['a', 'b'], ['a', 'a', 'a']],
  'keyed list': [
    list(object({ name: { ...string, default: 'd' }, n: integer }), keyed),
    [{ n: 1 }, { name: 'd' }],
    [{ name: 'a', z: 1 }],
    [1],
  ],
  map: [
    { type: 'object', additionalProperties: integer, minProperties: 1, maxProperties: 2 },
    {},
    { a: 'x' },
    { a: 1, b: null },
    { a: 1, b: 2, c: 'x' },
  ],
  'open map': [
    { type: 'object', additionalProperties: true },
    { a: 1, b: { c: 1 } },
  ],
  'closed map': [{ type: 'object', additionalProperties: false }, { a: 1 }],
  required: [object({ a: string, constructor: string }, { required: ['a', 'constructor'] }), { a: null }],
  defaults: [
    object({
      a: { ...object({ b: { ...integer, default: 1 } }), default: {} },
      n: { ...string, nullable: true, default: 'x' },
    }),
    {},
    { a: null, n: null },
  ],
  preserved: [
    { ...free, properties: { a: object({ b: string }) } },
    { a: { b: 'x', c: 1 }, d: { e: null } },
    JSON.parse('{"__proto__":{"a":1}}'),
  ],
  'preserved list': [
    list(object({ a: string }), { 'x-kubernetes-preserve-unknown-fields': true }),
    [{ a: 'x', b: 1 }],
  ],
  embedded: [
    { ...free, ...embedded },
    { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'a', colour: 'red' }, z: 1 },
    {},
    { apiVersion: 'a/b/c', kind: '', metadata: { name: 'a/b', labels: { a: '-' } } },
    { apiVersion: 'v1', kind: 'Pod', metadata: { name: 1 } },
  ],
  oneOf: [
    object({ a: string, b: string }, { oneOf: [{ required: ['a'] }, { required: ['b'] }] }),
    { a: '' },
    {},
    { a: '', b: '' },
  ],
  anyOf: [{ ...integer, anyOf: [{ maximum: 1 }, { minimum: 5 }] }, 1, 3],
  allOf: [{ ...integer, allOf: [{ minimum: 3 }, { minimum: 5 }] }, 5, 4, 1],
  not: [{ ...string, not: { enum: ['a'] } }, 'a', 'b'],
  'CEL beside an error': [{ ...string, 'x-kubernetes-validations': [{ rule: 'true' }] }, 1],
  'format on a wrong type': [{ ...string, format: 'date' }, 1, true, []],
  ...Object.fromEntries(
    Object.entries(formats).map(([format, values]) => [
      `format ${format}`,
      [{ ...string, format }, ...values],
    ]),
  ),
}

const strict = object({
  spec: object({
    s: { ...string, maxLength: 1 },
    n: integer,
    replicas: integer,
    plain: list({ ...string, maxLength: 1 }),
    keyed: list(object({ name: string, v: { ...integer, maximum: 1 } }, { required: ['name'] }), keyed),
    set: list(string, set),
  }),
  status: object({ a: { ...integer, maximum: 1 }, b: { ...integer, maximum: 1 }, replicas: integer }),
  extra: string,
  added: { ...string, default: 'later' },
})

/** An object is stored under a free schema, the strict one replaces it, and each merge patch is tried. */
export const updateCase = {
  loose: version(),
  strict: version(strict, { subresources: { status: {}, scale } }),
  stored: {
    spec: { s: 'long', plain: ['long'], keyed: [{ name: 'a', v: 5 }], set: ['a', 'a'] },
    status: { a: 5, dropped: 1 },
    extra: 'a',
  },
  patches: [
    [{ spec: { n: 1 } }],
    [{ spec: { s: 'longer' } }],
    [{ spec: { plain: ['long', 'a'] } }],
    [{ spec: { keyed: [{ name: 'b' }, { name: 'a', v: 5 }] } }],
    [{ spec: { keyed: [{ name: 'b', v: 5 }] } }],
    [{ spec: { set: ['b', 'b'] } }],
    [{ spec: { replicas: -1 } }],
    [{ extra: 'b', status: { b: 9 } }],
    [{ metadata: { labels: { a: 'b' } } }],
    [{ status: { b: 1 }, extra: 'b', metadata: { labels: { a: 'b' } } }, 'status'],
    [{ status: { b: 2, replicas: -1 } }, 'status'],
  ] as [patch: object, subresource?: string][],
}

const withRoot = (root: object, rest = {}) => definitionOf([version(root, rest)])
const withField = (x: object) => withRoot(object({ x }))
const withSpec = (spec: object) => definitionOf([version()], spec)

export const definitionCases: Record<string, object> = {
  plain: withSpec({}),
  misnamed: { ...withSpec({}), metadata: { name: 'other.example.com' } },
  'empty spec': { ...withSpec({}), spec: {} },
  'group without a dot': definitionOf([version()], {}, 'example'),
  'protected group': definitionOf([version()], {}, 'a.k8s.io'),
  scope: withSpec({ scope: 'Global' }),
  names: withSpec({
    names: { plural: 'widgets', kind: 'A_b', listKind: 'A_b', shortNames: ['W'], categories: ['1'] },
  }),
  'two storage versions': definitionOf([version(), version(free, { name: 'v2' })]),
  'repeated version': definitionOf([version(), version(free, { storage: false })]),
  'version name': definitionOf([version(free, { name: 'V1' })]),
  'no schema': definitionOf([version(free, { schema: undefined })]),
  'differing schemas': definitionOf([version(), version({}, { name: 'v2', storage: false })]),
  'old pruning switch': withSpec({ preserveUnknownFields: true }),
  'webhook without a target': withSpec({ conversion: { strategy: 'Webhook' } }),
  'scale paths': withRoot(free, {
    subresources: { scale: { specReplicasPath: '.status.a', labelSelectorPath: 'a' } },
  }),
  columns: withRoot(free, { additionalPrinterColumns: [{ name: 'a', type: 'text', jsonPath: 'a' }, {}] }),
  'selectable fields': withRoot(object({ a: string, b: free }), {
    selectableFields: ['.a', '.a', '.b', '.c'].map((jsonPath) => ({ jsonPath })),
  }),
  'root type': withRoot(string),
  'root map': withRoot({ type: 'object', additionalProperties: string }),
  'root branch beside status': withRoot(
    { ...free, anyOf: [{ required: ['a'] }] },
    { subresources: { status: {} } },
  ),
  'root metadata': withRoot(object({ metadata: object({ labels: free }), kind: integer })),
  'undeclared in a root branch': withRoot({ type: 'object', anyOf: [{ properties: { a: {} } }] }),
  'undeclared in a branch': withField({ type: 'object', anyOf: [{ properties: { a: {} } }] }),
  'no type': withField({}),
  'unknown type': withField({ type: 'text' }),
  'no items': withField({ type: 'array' }),
  'untyped items': withField(list({})),
  'tuple items': withField(list([string])),
  'malformed items': withField(list({ type: 1 })),
  reference: withField({ $ref: '#/a' }),
  uniqueItems: withField(list(string, { uniqueItems: true })),
  'properties and a map': withField(object({ a: string }, { additionalProperties: string })),
  lookahead: withField({ ...string, pattern: '(?=a)' }),
  'type in a branch': withField({ ...string, oneOf: [{ type: 'string', description: 'a' }] }),
  'int or string in allOf': withField({ ...intOrString, allOf: [{ anyOf: [integer, string] }] }),
  'invalid default': withField({ ...integer, minimum: 2, default: 1 }),
  'default with unknown fields': withField(object({ a: string }, { default: { b: 1 } })),
  'list without keys': withField(list(object({ name: string }), { 'x-kubernetes-list-type': 'map' })),
  'optional key': withField(list(object({ name: string }), keyed)),
  'missing key': withField(list(object({ a: string }), keyed)),
  'set of objects': withField(list(object({ a: string }), set)),
  'map type on a string': withField({ ...string, 'x-kubernetes-map-type': 'odd' }),
  'preserve false': withField({ type: 'object', 'x-kubernetes-preserve-unknown-fields': false }),
  'empty embedded resource': withField({ type: 'object', ...embedded }),
}
