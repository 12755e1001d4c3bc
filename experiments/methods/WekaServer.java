import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.StringReader;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import weka.classifiers.Classifier;
import weka.core.Instances;
import weka.core.Utils;

/**
 * Fits one classifier for each line of input, and answers with one line.
 *
 * <p>A request holds, separated by tabs: the classifier with its options, the number of training rows, and
 * the lines of an ARFF table. The answer is "answer: ok" and the class numbers of the remaining rows (-1
 * where the classifier abstains), or "answer: error" and a reason.
 */
public class WekaServer {
    // M5P lowers this tolerance for all of Weka and leaves it so, which would change later fits of others.
    private static final double DEFAULT_TOLERANCE = Utils.SMALL;

    public static void main(String[] arguments) throws Exception {
        PrintStream answers = System.out;
        System.setOut(System.err); // some classifiers print
        ExecutorService fitter = Executors.newSingleThreadExecutor();
        new BufferedReader(new InputStreamReader(System.in))
                .lines()
                .forEach(request -> fitter.execute(() -> answers.println("\nanswer: " + answer(request))));
        // The input ends when the worker does, however it died. Do not outlive it, even in mid-fit.
        Runtime.getRuntime().halt(0);
    }

    static String answer(String request) {
        Utils.SMALL = DEFAULT_TOLERANCE;
        try {
            String[] parts = request.split("\t", 3);
            String[] words = parts[0].split(" ");
            int trainingRows = Integer.parseInt(parts[1]);
            Instances table = new Instances(new StringReader(parts[2].replace('\t', '\n')));
            table.setClassIndex(table.numAttributes() - 1);

            String[] options = Arrays.copyOfRange(words, 1, words.length);
            Classifier classifier = (Classifier) Utils.forName(Classifier.class, words[0], options);
            classifier.buildClassifier(new Instances(table, 0, trainingRows));

            StringBuilder answer = new StringBuilder("ok");
            for (int row = trainingRows; row < table.numInstances(); row++) {
                double predicted = classifier.classifyInstance(table.instance(row));
                answer.append(' ').append(Double.isNaN(predicted) ? -1 : (int) predicted);
            }
            return answer.toString();
        } catch (Throwable failure) {
            return "error " + failure.toString().replace('\n', ' ');
        }
    }
}
