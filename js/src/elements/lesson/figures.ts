import { Choosing } from "./choosing.js";
import { Correlation } from "./correlation.js";
import { Divergence } from "./divergence.js";
import { ConditionalEntropy, Entropy } from "./entropy.js";
import { MutualInformation } from "./mutual-information.js";
import { Noise } from "./noise.js";
import { Playground } from "./playground.js";
import { Relief } from "./relief.js";
import { Sampling } from "./sampling.js";
import { Weighting } from "./weighting.js";

export { style } from "./style.js";

export const FIGURES = {
  correlation: Correlation,
  entropy: Entropy,
  "conditional-entropy": ConditionalEntropy,
  "kl-divergence": Divergence,
  "mutual-information": MutualInformation,
  noise: Noise,
  relief: Relief,
  choosing: Choosing,
  weighting: Weighting,
  sampling: Sampling,
  playground: Playground,
};
