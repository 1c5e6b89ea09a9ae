# CoreNLP's server with its shift-reduce parser: docker build -t corenlp docker/corenlp
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /src
COPY pom.xml .
RUN mvn -B -q org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies \
    -DincludeScope=runtime -DoutputDirectory=/opt/corenlp

FROM eclipse-temurin:17-jre-jammy
RUN apt-get update && apt-get install -y --no-install-recommends curl && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/corenlp /opt/corenlp
USER nobody
EXPOSE 9000
CMD ["java", "-Xmx5g", "-cp", "/opt/corenlp/*", "edu.stanford.nlp.pipeline.StanfordCoreNLPServer", "-quiet", "true", \
     "-parse.model", "edu/stanford/nlp/models/srparser/englishSR.ser.gz"]
