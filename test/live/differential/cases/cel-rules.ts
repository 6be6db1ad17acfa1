import type { Sequence, Step } from '../../../sim/apiserver/recorded/sequence.js'

const GROUP = 'rules.example.com'
const DEFINITION = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' }
const [int, text] = [{ type: 'integer' }, { type: 'string', maxLength: 9 }]
const free = { 'x-kubernetes-preserve-unknown-fields': true }
const object = (properties: object, rest = {}) => ({ type: 'object', properties, ...rest })
const list = (items: object, rest = {}) => ({ type: 'array', items, maxItems: 9, ...rest })
const keyed = (items: object) =>
  list(
    { ...items, required: ['name'] },
    { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] },
  )
const ruled = (schema: object, ...rules: (string | object)[]) => ({
  ...schema,
  'x-kubernetes-validations': rules.map((rule) => (typeof rule === 'string' ? { rule } : rule)),
})

function definitionOf(kind: string, schemas: object[], subresources = {}) {
  const plural = `${kind.toLowerCase()}s`
  const versions = schemas.map((openAPIV3Schema, index) => ({
    name: `v${index + 1}`,
    served: true,
    storage: index === 0,
    schema: { openAPIV3Schema },
    subresources,
  }))
  return {
    ...DEFINITION,
    metadata: { name: `${plural}.${GROUP}` },
    spec: { group: GROUP, scope: 'Namespaced', names: { kind, plural }, versions },
  }
}

/** Creates an object through the last version, and then patches it through the first. */
function story(
  kind: string,
  name: string,
  schemas: object[],
  created: object,
  patches: [object, string?][],
): Sequence {
  const scale = { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' }
  const type = (version: number) => ({ apiVersion: `${GROUP}/v${version}`, kind })
  const first = type(schemas.length)
  return {
    name,
    wording: true,
    definitions: [definitionOf(kind, schemas, { status: {}, scale })],
    steps: [
      {
        ...first,
        verb: 'create',
        fieldManager: 'a',
        body: { ...first, metadata: { name: 'a' }, ...created },
      },
      ...patches.map(([body, subresource]): Step => ({
        ...type(1),
        verb: 'patch',
        patchType: 'merge',
        fieldManager: 'a',
        name: 'a',
        body,
        subresource,
      })),
    ],
  }
}

const inSpec = (schema: object) => object({ spec: schema })
const specs = (...patches: object[]) => patches.map((spec): [object] => [{ spec }])

const never = (rest: object) => ({ rule: 'false', ...rest })
const messages = story(
  'Message',
  'a failed rule is worded and placed as it asks',
  [
    ruled(
      inSpec(
        object({
          number: ruled(
            int,
            'self < 0',
            ...['Forbidden', 'Required', 'Duplicate'].map((reason) =>
              never({ reason: `FieldValue${reason}`, message: ` ${reason} ` }),
            ),
          ),
          texts: ruled(list(text), never({ reason: 'FieldValueDuplicate' })),
          either: ruled({ 'x-kubernetes-int-or-string': true }, 'self == 1', 'self > 1'),
          fallbacks: ruled(
            text,
            ...["' is ' + self", "' '", "'a\\nb'", "['a'][9]", `'${'long'.repeat(1300)}'`].map(
              (messageExpression, index) => never({ message: `plain ${index}`, messageExpression }),
            ),
            never({ messageExpression: "''" }),
            never({ message: 'no old value', messageExpression: 'oldSelf' }),
          ),
          places: ruled(
            object({ 'a.b': object({ c: int }), map: { type: 'object', additionalProperties: int } }),
            ...["['a.b'].c", '.map.k', ".map['k.l']"].map((fieldPath) => never({ fieldPath })),
          ),
          map: ruled(
            { type: 'object', additionalProperties: ruled(int, 'self < 0') },
            never({ fieldPath: '.k' }),
          ),
          blocker: { type: 'string', enum: ['a'] },
          small: { ...int, maximum: 1 },
        }),
      ),
      { rule: "!has(self.spec.small) || self.metadata.name + self.kind == 'b'", message: 'at the root' },
    ),
  ],
  { spec: {} },
  [
    ...specs(
      { number: 1 },
      { texts: [] },
      { either: 'a' },
      { fallbacks: 'x' },
      { places: {} },
      { map: { a: 1 } },
      { small: 2 },
      { number: 1, blocker: 'b' },
    ),
    [{ spec: { number: 1 }, metadata: { ownerReferences: [{}] } }],
  ],
)

const transitions = story(
  'Transition',
  'a transition rule sees the stored value that corresponds',
  [
    object({
      spec: object({
        replicas: ruled(int, 'self >= oldSelf'),
        parts: keyed(ruled(object({ name: text, size: int }), 'self.size == oldSelf.size')),
        limits: { type: 'object', additionalProperties: ruled(int, 'self == oldSelf') },
        maybe: ruled({ ...text, nullable: true }, 'self == oldSelf'),
        once: ruled(text, {
          rule: "oldSelf.hasValue() ? self == oldSelf.value() : self == 'a'",
          optionalOldSelf: true,
          messageExpression: "oldSelf.orValue('none')",
        }),
        timed: ruled(object({ every: { type: 'string', format: 'duration' } }), {
          rule: 'self.every == oldSelf.orValue(self).every',
          optionalOldSelf: true,
        }),
      }),
      status: ruled(
        object({ replicas: { ...int, default: 1 } }, { default: { replicas: 1 } }),
        'self.replicas >= oldSelf.replicas',
      ),
    }),
  ],
  { spec: { replicas: 2, parts: [{ name: 'a', size: 1 }], limits: { a: 1 }, maybe: null } },
  [
    ...specs(
      {},
      {},
      { replicas: 1 },
      {
        parts: [
          { name: 'b', size: 2 },
          { name: 'a', size: 1 },
        ],
      },
      { parts: [{ name: 'a', size: 2 }] },
    ),
    ...specs({ limits: { a: 2, b: 2 } }, { maybe: 'a' }, { once: 'b' }, { once: 'a' }, { once: 'b' }),
    [{ spec: { replicas: 1 } }, 'scale'],
    [{ status: { replicas: 0 } }, 'status'],
    [{ status: { replicas: 2 } }, 'status'],
    ...specs({ timed: { every: '1s' } }, { replicas: 3 }),
  ],
)

const ratcheted = (judged: typeof ruled, limit: object) =>
  object({
    spec: object({
      size: judged(int, 'self < 0'),
      broken: judged(int, 'self / 0 == 1'),
      plain: list(judged(int, 'self < 0')),
      parts: {
        ...judged(keyed(object({ name: text, size: judged(int, 'self < 0') })), 'self.size() < 2'),
        ...limit,
      },
      open: judged(object({}, free), 'false'),
      other: int,
    }),
    status: object({ other: int }),
  })
const ratchetSchemas = [ratcheted(ruled, {}), ratcheted((schema) => schema as never, {})]
const [a, b] = [
  { name: 'a', size: 1 },
  { name: 'b', size: 1 },
]

const ratcheting = [
  story('Ratchet', 'an unchanged value only gets a warning', ratchetSchemas, { spec: { size: 1 } }, [
    ...specs({ other: 1 }, { size: 2 }),
    [{ status: { other: 1 } }, 'status'],
  ]),
  story(
    'Ratchet',
    'the items of a plain list are forgiven while the list stays',
    ratchetSchemas,
    { spec: { plain: [1] } },
    specs({ other: 1 }, { plain: [1, -1] }),
  ),
  story(
    'Ratchet',
    'a keyed list is forgiven in any order',
    ratchetSchemas,
    { spec: { parts: [a, b] } },
    specs({ parts: [b, a] }, { parts: [a] }, { parts: [b] }),
  ),
  story(
    'Ratchet',
    'a rule that cannot run is not forgiven',
    ratchetSchemas,
    { spec: { broken: 1 } },
    specs({ other: 1 }),
  ),
  story(
    'Ratchet',
    'an undeclared field counts as changed',
    ratchetSchemas,
    { spec: { open: { a: 1 } } },
    specs({ other: 1 }),
  ),
  story(
    'Limit',
    'the limits of a schema are forgiven in the same way',
    [{ maxItems: 1, maxProperties: 0 }, {}].map(({ maxItems = 9, maxProperties }) =>
      inSpec(
        object({
          parts: { ...keyed(object({ name: text, size: int })), maxItems },
          open: object({}, { ...free, maxProperties }),
          other: int,
        }),
      ),
    ),
    { spec: { parts: [a, b], open: { a: 1 } } },
    specs({ other: 1 }, { open: null, parts: [b, a] }),
  ),
]

const costly = (size: number) => ({
  spec: { numbers: Array.from({ length: size }, (_, index) => index % 2) },
})
const budget = story(
  'Budget',
  'a rule that costs too much ends validation',
  [inSpec(object({ numbers: ruled(list(int, { maxItems: 900 }), 'self.all(a, self.all(b, a + b < 3))') }))],
  {},
  [[costly(400)]],
)

const drafts = (name: string, wording: boolean, ...schemas: object[]): Sequence => ({
  name,
  wording,
  steps: schemas.map((schema) => ({
    ...DEFINITION,
    verb: 'create',
    body: { ...definitionOf('Draft', [inSpec(schema)]), metadata: { name: 'misnamed' } },
  })),
})

const refusals = [
  drafts(
    'a CRD with a faulty rule is refused',
    true,
    ruled(
      object({ a: int }),
      'self.b == 1',
      "self.a == 'a'",
      'self.a',
      'other',
      { rule: 'true', messageExpression: '1' },
      { rule: 'true', messageExpression: 'self.b' },
    ),
    ruled(
      int,
      ' ',
      { rule: 'true', message: ' ' },
      { rule: 'true', message: 'a\nb' },
      { rule: 'true', messageExpression: ' ' },
      { rule: 'true', reason: 'Odd' },
    ),
    ruled(int, 'true &&\ntrue', { rule: 'true &&\ntrue', messageExpression: "'a'" }),
    ruled(
      object({ a: list(int) }),
      ...['a', '.b', '.a[0]', '.a.b', '.', "['a']", "['a'"].map((fieldPath) => ({ rule: 'true', fieldPath })),
    ),
    ruled(int, { rule: 'true', optionalOldSelf: false }, { rule: 'oldSelf == 1', optionalOldSelf: true }),
    list(object({ a: ruled(int, 'self == oldSelf') })),
    { ...ruled(int, 'self > 1'), default: 1 },
    object({ a: ruled(int, { rule: 'oldSelf.hasValue()', optionalOldSelf: true }) }, { default: { a: 1 } }),
    ruled({ type: 'array', items: { type: 'string' } }, "self.all(x, x.contains('a'))"),
    { type: 'array', items: ruled({ type: 'string', maxLength: 63 }, "self.matches('^[a-z]+$')") },
    ruled(int, { rule: 'true', messageExpression: "'is ' + string(self)" }),
  ),
  drafts(
    'a rule needs a place that has a type',
    false,
    ruled(free, 'true'),
    ruled(list(free), 'true'),
    ruled({ type: 'object', additionalProperties: true }, 'self.size() > 0'),
    { ...int, allOf: [ruled({}, 'self > 0')] },
    ruled(int, 'self >', { rule: 'true', fieldPath: ' ' }),
    object({ a: ruled(int, 'self >'), b: ruled(int, '') }),
    { type: 'object', additionalProperties: { ...int, default: 'a' } },
  ),
]

const OPEN = { apiVersion: `${GROUP}/v1`, kind: 'Ratchet' }
const nullStatus: Step = {
  ...OPEN,
  verb: 'patch',
  patchType: 'apply',
  fieldManager: 'a',
  name: 'a',
  subresource: 'status',
  force: true,
  body: { ...OPEN, status: null },
}
const filled = story('Ratchet', 'a status may be applied as null', ratchetSchemas, {}, [
  [{ status: { other: 1 } }, 'status'],
])
const [created, patched] = filled.steps as [Step, Step]
const nulls = { ...filled, steps: [created, nullStatus, nullStatus, patched, nullStatus] }

export default [nulls, messages, transitions, ...ratcheting, budget, ...refusals]
