import { type Fields, own } from '../../../../core/objects/json/fields.js'
import { fixedFields } from '../generic/fixed-fields.js'
import type { KindRules } from '../../contract/kind-rules.js'
import { type Findings, checkedBy } from '../generic/findings.js'
import { defaultClassName } from '../generic/default-class.js'

const CLASSES = { apiVersion: 'networking.k8s.io/v1', kind: 'IngressClass' }
const CLASS_ANNOTATION = 'kubernetes.io/ingress.class'
const DEFAULT_ANNOTATION = 'ingressclass.kubernetes.io/is-default-class'
const PATH_TYPES = ['Exact', 'ImplementationSpecific', 'Prefix']

interface IngressSpec {
  readonly ingressClassName?: string
  readonly defaultBackend?: Fields
  readonly rules?: readonly {
    http?: { paths: readonly { path?: string; pathType: string | null }[] | null }
  }[]
}

function checkPaths(found: Findings, { rules = [] }: IngressSpec): void {
  for (const [ruleIndex, { http }] of rules.entries()) {
    const field = `spec.rules[${ruleIndex}].http.paths`
    if (http && !http.paths?.length) found.required(field)
    for (const [index, { path = '', pathType }] of (http?.paths ?? []).entries()) {
      const at = `${field}[${index}]`
      if (pathType == null) found.required(`${at}.pathType`, 'pathType must be specified')
      else if (!PATH_TYPES.includes(pathType)) found.notSupported(`${at}.pathType`, pathType, PATH_TYPES)
      else if (!path.startsWith('/') && (path || pathType !== 'ImplementationSpecific'))
        found.invalid(`${at}.path`, path, 'must be an absolute path')
    }
  }
}

export const ingressRules: KindRules = {
  admit(draft, { old, context }) {
    if (old || !context.runs('DefaultIngressClass')) return
    const spec = draft.spec as IngressSpec
    if ((spec.ingressClassName ?? own(draft.metadata.annotations, CLASS_ANNOTATION)) !== undefined) return
    const ingressClassName = defaultClassName(context.findAll(CLASSES), [DEFAULT_ANNOTATION])
    if (ingressClassName) draft.spec = { ingressClassName, ...spec }
  },
  validate: checkedBy((found, ingress) => {
    const spec = ingress.spec as IngressSpec
    if (spec.rules ?? spec.defaultBackend) checkPaths(found, spec)
    else found.invalid('spec', null, 'either `defaultBackend` or `rules` must be specified')
  }),
  warnings({ metadata, spec }, { old }) {
    const isAnnotated = own(metadata.annotations, CLASS_ANNOTATION) !== undefined
    if (old || !isAnnotated || (spec as IngressSpec).ingressClassName !== undefined) return []
    return [`annotation "${CLASS_ANNOTATION}" is deprecated, please use 'spec.ingressClassName' instead`]
  },
}

export const ingressClassRules: KindRules = {
  defaults(draft) {
    const { parameters } = draft.spec as { parameters?: { scope?: string } }
    if (parameters) parameters.scope ??= 'Cluster'
  },
  validate: fixedFields(['spec.controller']),
}
