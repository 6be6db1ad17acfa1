import { jsonEqual, own, setOwn, valueAt } from '../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../core/objects/object.js'
import type { KindDefinition, KindRules, ScaleRules } from '../contract/kind-rules.js'
import type { ObjectSchema } from '../schema/schema.js'
import { schemaOf } from './definitions/read-schema.js'
import { applyDefaults } from './values/defaults.js'
import type { JsonSchema } from './values/json-schema.js'
import { memoisedByJson } from '../schema/memo.js'
import { mergeSchemaOf } from './values/merge-schema.js'
import { pruneUnknownFields } from './values/prune.js'
import {
  type DefinitionSpec,
  type ScalePaths,
  type Version,
  isEstablished,
  specOf,
  splitJsonPath,
  statusOf,
} from './definitions/spec.js'
import { storedView } from './values/stored-view.js'
import { resourceValidator, ruleValidator } from './validate-resource.js'
import { webhookConversionOf } from './webhook-conversion.js'

const VERBS = ['delete', 'deletecollection', 'get', 'list', 'patch', 'create', 'update', 'watch']

function textAt(object: KubeObject, jsonPath: string): string | undefined {
  const value = valueAt(object, ...splitJsonPath(jsonPath))
  return value == null ? undefined : String(value)
}

const scaleRulesOf = (paths: ScalePaths): ScaleRules => ({
  specReplicasPath: splitJsonPath(paths.specReplicasPath ?? ''),
  statusReplicasPath: splitJsonPath(paths.statusReplicasPath ?? ''),
  selector: (object) => (paths.labelSelectorPath ? textAt(object, paths.labelSelectorPath) : undefined),
})

const keysBesideMetadata = (one: KubeObject, other: KubeObject): readonly string[] =>
  [...new Set(Object.keys(one).concat(Object.keys(other)))].filter((key) => key !== 'metadata')

function rulesOf(version: Version, schema: JsonSchema, deprecation: string): KindRules {
  const { status, scale } = version.subresources ?? {}
  return {
    unconditionalUpdate: false,
    anyFinalizerName: true,
    storesAsApplied: version.storage,
    defaults: (draft, isApply) => applyDefaults(schema, draft, isApply),
    prepare(draft, { old, subresource }) {
      if (!old || subresource !== 'status') return
      // Changes to metadata are dropped, yet they count for ownership.
      draft.metadata = { ...old.metadata, managedFields: draft.metadata.managedFields }
      // A custom resource may have other fields beside `spec`, and they stay as they were too.
      for (const key of keysBesideMetadata(draft, old)) {
        if (key !== 'status' && !Object.hasOwn(old, key)) Reflect.deleteProperty(draft, key)
        else if (key !== 'status') setOwn(draft, key, old[key])
      }
    },
    resetFields: (subresource) => (subresource === 'status' ? [['spec']] : status ? [['status']] : []),
    raisesGeneration: (next, old) =>
      keysBesideMetadata(next, old).some((key) => !jsonEqual(own(next, key), own(old, key))),
    validate: resourceValidator(schema, scale),
    validateLast: ruleValidator(schema),
    ...(version.deprecated && { warnings: () => [version.deprecationWarning ?? deprecation] }),
    selectableFields: new Map(
      (version.selectableFields ?? []).map(({ jsonPath = '' }) => [
        jsonPath.slice(1),
        (object) => textAt(object, jsonPath) ?? '',
      ]),
    ),
    ...(scale && { scale: scaleRulesOf(scale) }),
  }
}

function kindOf(spec: DefinitionSpec, version: Version): KindDefinition {
  const { group, scope, names = {}, versions } = spec
  const {
    plural = '',
    kind = '',
    singular = kind.toLowerCase(),
    shortNames = [],
    categories = [],
    listKind,
  } = names
  const apiVersion = `${group}/${version.name}`
  const schema = schemaOf(version) ?? {}
  const storageSchema = schemaOf(versions?.find(({ storage }) => storage) ?? version) ?? {}
  const subresources = (['status', 'scale'] as const).filter((name) => version.subresources?.[name])
  let mergeSchema: ObjectSchema | undefined
  return {
    served: { apiVersion, kind, plural, namespaced: scope === 'Namespaced', verbs: VERBS, subresources },
    singular,
    shortNames,
    categories,
    listKind,
    custom: true,
    storage: `${plural}.${group}`,
    schema: () => (mergeSchema ??= mergeSchemaOf(schema)),
    decode: (body) => pruneUnknownFields(schema, body),
    conversion: webhookConversionOf(spec),
    rules: {
      ...rulesOf(version, schema, `${apiVersion} ${kind} is deprecated`),
      view: storedView(apiVersion, schema, storageSchema),
    },
  }
}

const kindsOf = memoisedByJson((spec: DefinitionSpec): readonly KindDefinition[] =>
  (spec.versions ?? []).filter(({ served }) => served).map((version) => kindOf(spec, version)),
)

/** The served versions of a stored definition, under its accepted names; none until it is established. */
export function customKindsOf(definition: KubeObject): readonly KindDefinition[] {
  const status = statusOf(definition)
  if (!isEstablished(status)) return []
  const [spec, names] = [specOf(definition), status.acceptedNames]
  return kindsOf(jsonEqual(spec.names, names) ? spec : { ...spec, names })
}
