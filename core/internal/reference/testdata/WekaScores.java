import java.io.InputStreamReader;
import java.util.Arrays;
import weka.attributeSelection.ASEvaluation;
import weka.attributeSelection.AttributeEvaluator;
import weka.core.Instances;
import weka.core.Version;

/**
 * Prints Weka's version and then each feature's score, at the full precision that its command line rounds away.
 * The arguments are an evaluator's name and options; the input is ARFF with the target last.
 */
public class WekaScores {
  public static void main(String[] args) throws Exception {
    Instances data = new Instances(new InputStreamReader(System.in));
    data.setClassIndex(data.numAttributes() - 1);
    ASEvaluation evaluator =
        ASEvaluation.forName("weka.attributeSelection." + args[0], Arrays.copyOfRange(args, 1, args.length));
    evaluator.buildEvaluator(data);
    System.out.println(Version.VERSION);
    for (int i = 0; i < data.classIndex(); i++) {
      System.out.println(((AttributeEvaluator) evaluator).evaluateAttribute(i));
    }
  }
}
