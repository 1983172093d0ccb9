import { css } from "lit";
import { Adding, HeldOut } from "./adding.js";
import { Choosing } from "./choosing.js";
import { Correlation } from "./correlation.js";
import { courseStyle } from "./course-style.js";
import { Drift, Groups } from "./dependence.js";
import { Divergence } from "./divergence.js";
import { ConditionalEntropy, Entropy } from "./entropy.js";
import { Spearman, TwoClasses } from "./few-rows.js";
import { InformationValue } from "./information-value.js";
import { MutualInformation } from "./mutual-information.js";
import { Noise } from "./noise.js";
import { Playground } from "./playground.js";
import { Relief } from "./relief.js";
import { Sampling } from "./sampling.js";
import { style as sharedStyle } from "./style.js";
import { Weighting } from "./weighting.js";

export const style = css`${sharedStyle}${courseStyle}`;

export const FIGURES = {
  correlation: Correlation,
  spearman: Spearman,
  "two-classes": TwoClasses,
  entropy: Entropy,
  "conditional-entropy": ConditionalEntropy,
  "kl-divergence": Divergence,
  "information-value": InformationValue,
  "mutual-information": MutualInformation,
  noise: Noise,
  groups: Groups,
  drift: Drift,
  relief: Relief,
  adding: Adding,
  "held-out": HeldOut,
  choosing: Choosing,
  weighting: Weighting,
  sampling: Sampling,
  playground: Playground,
};
