<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.joist</groupId>
    <artifactId>joist-parent</artifactId>
    <version>0.9.0</version>
  </parent>

  <artifactId>joist-spark</artifactId>
  <description>The same checks and conversion on Spark, in one jar for spark-submit.</description>

  <properties>
    <test.options>--add-opens=java.base/java.nio=ALL-UNNAMED --add-opens=java.base/sun.nio.ch=ALL-UNNAMED --add-opens=java.base/java.lang.invoke=ALL-UNNAMED --add-opens=java.base/sun.util.calendar=ALL-UNNAMED</test.options>
  </properties>

  <dependencyManagement>
    <dependencies>
      <!-- Iceberg takes Spark's version of Jackson 2, since Spark's tests run on no other. -->
      <dependency>
        <groupId>com.fasterxml.jackson</groupId>
        <artifactId>jackson-bom</artifactId>
        <version>2.21.2</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <!-- It comes first, since the jar of the command names its own Jackson 2 in its manifest. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.joist</groupId>
      <artifactId>joist-cli</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-nop</artifactId>
        </exclusion>
        <!-- A cluster reaches a bucket through Hadoop. -->
        <exclusion>
          <groupId>dev.joist</groupId>
          <artifactId>joist-s3</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
          <groupId>dev.joist</groupId>
          <artifactId>joist-core</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
        </dependency>
    <dependency>
      <groupId>dev.joist</groupId>
      <artifactId>joist-inference</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Otherwise a second build would shade the shaded jar. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <dependencyReducedPomLocation>${project.build.directory}/reduced-pom.xml</dependencyReducedPomLocation>
              <artifactSet>
                <!-- Spark has these, and native code cannot be moved to another package. -->
                <excludes>
                  <exclude>org.xerial.snappy:*</exclude>
                  <exclude>com.github.luben:*</exclude>
                  <exclude>org.jspecify:*</exclude>
                  <exclude>org.slf4j:*</exclude>
                  <exclude>org.apache.commons:*</exclude>
                  <exclude>commons-io:*</exclude>
                  <exclude>commons-codec:*</exclude>
                  <exclude>org.checkerframework:*</exclude>
                  <exclude>com.google.errorprone:*</exclude>
                  <!-- It is in joist-shaded, under the name that the rest of Jackson gets here. -->
                  <exclude>com.fasterxml.jackson.core:jackson-annotations</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/DEPENDENCIES</exclude>
                    <exclude>META-INF/versions/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <relocations>
                <relocation>
                  <pattern>com.fasterxml</pattern>
                  <shadedPattern>dev.joist.shaded.com.fasterxml</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.github.benmanes</pattern>
                  <shadedPattern>dev.joist.shaded.com.github.benmanes</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>io.airlift</pattern>
                  <shadedPattern>dev.joist.shaded.io.airlift</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.avro</pattern>
                  <shadedPattern>dev.joist.shaded.org.apache.avro</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.hc</pattern>
                  <shadedPattern>dev.joist.shaded.org.apache.hc</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.iceberg</pattern>
                  <shadedPattern>dev.joist.shaded.org.apache.iceberg</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.roaringbitmap</pattern>
                  <shadedPattern>dev.joist.shaded.org.roaringbitmap</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.commons.cli</pattern>
                  <shadedPattern>dev.joist.shaded.org.apache.commons.cli</shadedPattern>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>dev.joist.spark.Main</mainClass>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE.txt</resource>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
