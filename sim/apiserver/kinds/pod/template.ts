import { isFields, valueAt } from '../../../../core/objects/json/fields.js'
import type { ObjectMeta } from '../../../../core/objects/object.js'
import { validateAnnotations, validateLabels } from '../../validation/metadata.js'
import type { Draft, KindRules } from '../../contract/kind-rules.js'
import { withValueAt } from '../../fields/shallow-copy.js'
import { defaultPodSpec } from './spec/defaults.js'
import { withoutGatedFields } from './spec/gated-fields.js'
import { type Struct, specOf } from './spec/shapes.js'
import { checkPodAnnotations, checkPodSpec } from './validation/spec.js'
import { type Findings, checkedBy } from '../generic/findings.js'
import { checkProfileAnnotations } from './validation/security-conflicts.js'

/** Most writes to a workload share the frozen template of the stored one, which need not be checked again. */
const soundTemplates = new WeakSet<object>()

/** Fills in the defaults of a decoded pod template, in place. */
export function defaultPodTemplate(template: unknown): void {
  if (isFields(template) && isFields(template.spec)) defaultPodSpec(specOf(template))
}

function dropGatedFieldsAt(path: readonly string[], draft: Draft): void {
  const template = valueAt(draft, ...path)
  if (!isFields(template) || !isFields(template.spec)) return
  const spec = withoutGatedFields(specOf(template))
  if (spec !== specOf(template)) Object.assign(draft, withValueAt(draft, [...path, 'spec'], spec))
}

/**
 * Makes a kind drop the fields of disabled features from the pod template at `path`. That happens after
 * ownership is recorded, so their writer still owns them.
 */
export const withTemplateAt = (path: readonly string[], rules: KindRules): KindRules => ({
  ...rules,
  prepare(draft, write) {
    dropGatedFieldsAt(path, draft)
    rules.prepare?.(draft, write)
  },
})

/** Checks a defaulted pod template at a path such as `spec.template`, whatever kind holds it. */
export function checkPodTemplate(found: Findings, path: string, template: unknown): void {
  if (!isFields(template) || soundTemplates.has(template)) return
  const { labels, annotations } = (template.metadata ?? {}) as Partial<ObjectMeta>
  const spec = specOf(template)
  const errorCount = found.errors.length
  found.add(validateLabels(labels, `${path}.labels`))
  found.add(validateAnnotations(annotations, `${path}.annotations`))
  checkPodAnnotations(found, `${path}.annotations`, annotations, spec)
  checkPodSpec(found, `${path}.spec`, spec, false)
  checkProfileAnnotations(found, `${path}.spec`, annotations, spec)
  if (spec.ephemeralContainers)
    found.forbidden(`${path}.spec.ephemeralContainers`, 'ephemeral containers not allowed in pod template')
  if (found.errors.length === errorCount && Object.isFrozen(template)) soundTemplates.add(template)
}

export const podTemplateRules: KindRules = {
  defaults: (draft) => defaultPodSpec(specOf(draft.template as Struct)),
  prepare: (draft) => dropGatedFieldsAt(['template'], draft),
  validate: checkedBy((found, object) => checkPodTemplate(found, 'template', object.template)),
}
